#include "modalfront/study/choice.hpp"

#include "support/catch.hpp"

namespace modalfront::study {
namespace {

/// With `misses` in a hundred as its validation error.
Point point_at(std::uint32_t misses, std::uint32_t inside, std::uint32_t size) {
  return {{}, size, inside, {100, 100, misses, misses}, {100, 100, 0, 0}};
}

Study study_of_kind(StudyKind kind) {
  Study study;
  study.kind = kind;
  return study;
}

TEST_CASE("the knee gains most of the second objective for the least error") {
  const std::vector<Point> points{point_at(30, 10, 10), point_at(10, 2, 10), point_at(12, 8, 10),
                                  point_at(20, 9, 10), point_at(25, 5, 10)};
  CHECK(knee(points, study_of_kind(StudyKind::importance)) == 2);
  CHECK(knee(points, study_of_kind(StudyKind::redundancy)) == 1);
  const std::vector<Point> sizes{point_at(10, 90, 90), point_at(11, 40, 40), point_at(14, 9, 9),
                                 point_at(40, 1, 1)};
  CHECK(knee(sizes, study_of_kind(StudyKind::selection)) == 2);
}

TEST_CASE("a front that does not bend outwards has its lowest error as the knee") {
  for (const std::uint32_t middle : {20U, 28U}) {
    const std::vector<Point> points{point_at(middle, 6, 10), point_at(10, 2, 10),
                                    point_at(30, 10, 10)};
    CHECK(knee(points, study_of_kind(StudyKind::importance)) == 1);
  }
}

}  // namespace
}  // namespace modalfront::study
