find_package(OpenMP REQUIRED COMPONENTS CXX)

# A component of its own, so that it cannot include anything of the sweep that it checks.
awari_component(verify SOURCES flaw.cpp prover.cpp spot_check.cpp
                USES awari_db fmt::fmt OpenMP::OpenMP_CXX)
