// A program outside the project that links the installed library: it prints a store's summary.
#include <iostream>
#include <modalfront/report/summary.hpp>
#include <modalfront/store/read.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const modalfront::study::Results results = modalfront::store::read_results(argv[1]);
  std::cout << modalfront::report::summary_text(results);
}
