modalfront_module(data PUBLIC modalfront_table Eigen3::Eigen)
