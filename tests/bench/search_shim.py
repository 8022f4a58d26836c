"""Our problems, fitness and searches, from search_shim.cpp. A subset is an array of booleans."""

import ctypes
import functools
from ctypes import c_char_p, c_double, c_size_t, c_uint32, c_void_p

import numpy as np
from forest_cases import BUILD

POPULATION = 50
EVALUATIONS = 2550
STUDIES = """studies=[
  {name: published importance, kind: importance, mutation: published},
  {name: grouped importance, kind: importance, mutation: grouped},
  {name: published redundancy, kind: redundancy, mutation: published},
  {name: grouped redundancy, kind: redundancy, mutation: grouped},
  {name: selection, kind: selection}]"""

shim = ctypes.CDLL(str(BUILD / "tests/bin/libsearch_shim.so"))
for name, (result, *arguments) in {
    "open_plan": (c_void_p, c_char_p, c_char_p, c_char_p, c_uint32),
    "open_run": (c_void_p, c_void_p, c_char_p, c_char_p, c_uint32, c_char_p, c_uint32),
    "close_run": (None, c_void_p),
    "count_columns": (c_size_t, c_void_p),
    "get_group": (None, c_void_p, c_void_p),
    "get_rows": (c_size_t, c_void_p, c_size_t, c_void_p, c_void_p),
    "validation_error": (c_double, c_void_p, c_char_p),
    "test_error": (c_double, c_void_p, c_char_p),
    "draw_population": (c_size_t, c_void_p, c_uint32, c_void_p),
    "search_front": (c_size_t, c_void_p, c_void_p, c_void_p),
    "whole_run": (c_size_t, c_void_p),
}.items():
    getattr(shim, name).restype = result
    getattr(shim, name).argtypes = arguments


@functools.cache
def open_plan(experiment, data_dir, seed=1):
    plan = shim.open_plan(bytes(experiment), bytes(data_dir), STUDIES.encode(), seed)
    if not plan:
        raise SystemExit(1)
    return plan


class Run:
    """One run of a study in STUDIES. Repetition r is on split r."""

    def __init__(self, plan, study, class_name, group, repetition):
        self.study, self.repetition = study, repetition
        self.handle = shim.open_run(
            plan, study.encode(), class_name.encode(), repetition, group.encode(), repetition
        )
        self.columns = shim.count_columns(self.handle)
        self.group = np.zeros(self.columns, bool)
        shim.get_group(self.handle, self.group.ctypes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        shim.close_run(self.handle)

    def cost(self, subset):
        """The second objective, from 0 for the best to 1."""
        if self.study == "selection":
            return np.log(subset.sum()) / np.log(self.columns)
        share = subset[self.group].sum() / subset.sum()
        return 1 - share if self.study.endswith("importance") else share

    def validation_error(self, subset):
        return shim.validation_error(self.handle, subset.tobytes())

    def test_error(self, subset):
        return shim.test_error(self.handle, subset.tobytes())

    def rows(self, part):
        number = ("train", "validation", "test").index(part)
        count = shim.get_rows(self.handle, number, None, None)
        values, labels = np.zeros((self.columns, count)), np.zeros(count, np.uint8)
        shim.get_rows(self.handle, number, values.ctypes, labels.ctypes)
        return values.T, labels

    def first_population(self, repetition):
        subsets = np.zeros((POPULATION, self.columns), bool)
        shim.draw_population(self.handle, repetition, subsets.ctypes)
        return subsets

    def search(self):
        """Our front, by rising validation error, and its hypervolume after each evaluation."""
        subsets, trace = np.zeros((EVALUATIONS, self.columns), bool), np.zeros(EVALUATIONS)
        return subsets[: shim.search_front(self.handle, subsets.ctypes, trace.ctypes)], trace

    def whole_run(self):
        assert shim.whole_run(self.handle) == EVALUATIONS
