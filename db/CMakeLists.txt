find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

awari_component(db
  SOURCES descriptor_pool.cpp file.cpp folder.cpp format.cpp table.cpp table_file.cpp
          table_stream.cpp
  USES awari_indexer PkgConfig::zstd)
target_include_directories(awari_db PRIVATE ${XXHASH_INCLUDE_DIR})

# Apart from the reader, so that a program that only probes does not need OpenSSL.
if(AWARI_BUILD_TOOLS)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  awari_component(db_writer SOURCES block_encoder.cpp digest.cpp table_check.cpp table_writer.cpp
                  USES awari_db OpenSSL::Crypto)
endif()
