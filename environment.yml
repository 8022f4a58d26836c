# Everything that builds and runs modalfront, for machines where you are not root:
#
#   micromamba create -f environment.yml    (or: conda env create -f environment.yml)
#
# docs/install.md has the steps that follow.
name: modalfront
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - cereal
  - cli11
  - eigen
  - fmt
  - hdf5 >=1.10.7
  - icu
  - libboost-devel
  - libhwy
  - libsvm
  - openmpi
  - pugixml
  - xxhash
  - yaml-cpp
  - zlib
  # For the tests alone.
  - catch2
  - h5py
  - pandas
  - pytest
  - scikit-learn
  - scipy
  - time
