# All that tools/run needs, from conda-forge and without root:
#
#     conda env create --file environment.yml && conda activate awari
name: awari
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - c-compiler
  - cmake >=3.22
  - cxx-compiler
  - fmt >=9
  - libboost-devel >=1.74
  - libhwy >=1.0
  - ninja
  - nlohmann_json >=3.11
  - openssl >=3
  - pkg-config
  - xxhash >=0.8
  - zstd >=1.4
