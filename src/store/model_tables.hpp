// What a released version wrote must open for ever, as with stores (format.hpp). A change raises
// `model_format`, and adds a fixture beside those in tests/store/fixtures.
#pragma once

#include <hdf5.h>

#include "modalfront/study/model.hpp"

namespace modalfront::store {

inline constexpr std::uint32_t model_format = 1;

void write_schema(hid_t file, const study::Model& model);
/// Also gives the columns' names and medians. Throws if the tables do not fit together.
data::Schema read_schema(hid_t file, std::vector<std::string>& names, std::vector<double>& medians);

void write_arrays(hid_t file, const learn::Arrays& arrays);
learn::Arrays read_arrays(hid_t file);

}  // namespace modalfront::store
