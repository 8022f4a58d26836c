find_package(cereal REQUIRED)
find_package(MPI REQUIRED COMPONENTS C)

modalfront_module(cluster PUBLIC modalfront_store PRIVATE cereal::cereal MPI::MPI_C Threads::Threads)
# The C interface is all that is used.
target_compile_definitions(modalfront_cluster PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)

# `submit` looks for the batch scripts relative to the program.
foreach(script run.sbatch report.sbatch)
  configure_file(${PROJECT_SOURCE_DIR}/slurm/${script} ${PROJECT_BINARY_DIR}/slurm/${script} COPYONLY)
endforeach()
