# A component of its own, since it tries each table through the probe, which the solver never sees.
awari_component(pack
  SOURCES band_feed.cpp lists.cpp pack.cpp pack_plan.cpp packed_check.cpp part_packer.cpp
          samples.cpp table_packer.cpp weights.cpp
  USES awari_probe awari_solver)
target_link_libraries(awari_pack PRIVATE fmt::fmt)
# Fitting then rounds alike on every processor, and its square roots can be vectorised.
target_compile_options(awari_pack PRIVATE -ffp-contract=off -fno-math-errno)
