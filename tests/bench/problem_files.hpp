// Raw arrays, as the benchmarks' problems hold them.
#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

template <class T>
void write_array(const std::filesystem::path& path, const T* data, std::size_t count) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(count * sizeof(T)));
}

template <class T>
std::vector<T> read_array(const std::filesystem::path& path) {
  std::vector<T> data(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(data.data()),
            static_cast<std::streamsize>(data.size() * sizeof(T)));
  return data;
}
