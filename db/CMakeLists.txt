find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd>=1.4)
pkg_check_modules(xxhash REQUIRED libxxhash>=0.8)  # XXH3 gave other hashes before

awari_component(db
  SOURCES checksum.cpp codec.cpp file.cpp folder.cpp header.cpp layout.cpp layout_2.cpp process.cpp
          reader.cpp table.cpp table_stream.cpp
          packed/predictor.cpp packed/prefix_code.cpp packed/rank_codes.cpp packed/reliance.cpp
  USES awari_indexer PkgConfig::zstd)
target_include_directories(awari_db PRIVATE ${xxhash_INCLUDE_DIRS})

# Apart from the reader, so that a program that only probes does not need OpenSSL.
if(AWARI_BUILD_TOOLS)
  find_package(OpenSSL 1.1 REQUIRED COMPONENTS Crypto)
  awari_component(db_writer
    SOURCES dictionary.cpp encoder.cpp histogram.cpp sha256.cpp table_check.cpp writer.cpp
            packed/rank_encoder.cpp
    USES awari_db OpenSSL::Crypto)
endif()
