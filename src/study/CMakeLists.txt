modalfront_module(study PUBLIC modalfront_search Eigen3::Eigen)
