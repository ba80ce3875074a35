# cmake -DFOLDER=... -DOUTPUT=... -P embed_page.cmake writes the definition of PageFiles().
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.css ${FOLDER}/*.html ${FOLDER}/*.js ${FOLDER}/*.svg)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND entries "{\"${name}\", R\"page_file(${text})page_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"web/page_files.h\"

std::span<const awari::PageFile> awari::PageFiles() {
static constexpr PageFile kFiles[] = {\n${entries}};
return kFiles;
}
")
