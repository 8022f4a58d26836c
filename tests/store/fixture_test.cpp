#include "helpers.hpp"

namespace modalfront::store {

// How fixtures/ was made. Those files are never made again; a new format adds its own, with
// `test_store "[fixture]"` in an empty folder.
TEST_CASE("write a generated store as it is after a kill, and finished", "[.][fixture]") {
  {
    Writer writer("format.h5", made_up::design());
    add_missing(writer, 10);
    std::move(writer).finish();
  }
  {
    Writer writer("format.h5", made_up::design());
    writer.add(Checkpoint{writer.ledger().tasks()[10], "overtaken by the result"});
    add_missing(writer, 37);
    writer.add(Failure{writer.ledger().tasks()[47], "made to fail"});
  }
  std::filesystem::copy_file("format.h5", "format-killed.h5");
  std::filesystem::copy_file("format.h5.journal", "format-killed.h5.journal");
  CHECK(Writer("format.h5", made_up::design()).finish().done() == 47);
}

}  // namespace modalfront::store
