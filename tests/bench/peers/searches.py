"""The searches that ours are set against. Each gives its front, by rising validation error."""

import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.algorithms.moo.sms import SMSEMOA
from pymoo.core.problem import Problem
from pymoo.core.repair import Repair
from pymoo.operators.crossover.pntx import TwoPointCrossover
from pymoo.operators.crossover.ux import UniformCrossover
from pymoo.operators.mutation.bitflip import BitflipMutation
from pymoo.optimize import minimize
from search_shim import EVALUATIONS, POPULATION

ALGORITHMS = {"NSGA-II": NSGA2, "SMS-EMOA": SMSEMOA}
CROSSOVERS = {"uniform": UniformCrossover, "two-point": TwoPointCrossover}


class Subsets(Problem):
    """Keeps every subset that it is asked about, so that no search loses a point that it found."""

    def __init__(self, run, error_of):
        super().__init__(n_var=run.columns, n_obj=2, xl=0, xu=1, vtype=bool)
        self.run, self.error_of, self.met = run, error_of, []

    def _evaluate(self, subsets, out, *_, **__):
        subsets = subsets.astype(bool)
        out["F"] = np.array([(self.error_of(each), self.run.cost(each)) for each in subsets])
        self.met += zip(map(tuple, out["F"]), subsets, strict=True)

    def front(self):
        assert len(self.met) >= EVALUATIONS
        front, least = [], np.inf
        for (_, cost), subset in sorted(self.met[:EVALUATIONS], key=lambda pair: pair[0]):
            if cost < least:
                front.append(subset)
                least = cost
        return front


class NeverEmpty(Repair):
    def _do(self, problem, subsets, **_):
        empty = np.flatnonzero(~subsets.any(axis=1))
        subsets[empty, np.random.randint(problem.n_var, size=len(empty))] = True
        return subsets


def pymoo_search(run, algorithm, crossover="uniform", error_of=None):
    """From the run's own first population, with one flip a child and no duplicates."""
    problem = Subsets(run, error_of or run.validation_error)
    method = ALGORITHMS[algorithm](
        pop_size=POPULATION,
        sampling=run.first_population(run.repetition),
        crossover=CROSSOVERS[crossover](),
        mutation=BitflipMutation(),
        repair=NeverEmpty(),
        eliminate_duplicates=True,
    )
    minimize(problem, method, ("n_eval", EVALUATIONS), seed=run.repetition)
    return problem.front()


def random_search(run):
    """First populations, one after another."""
    problem = Subsets(run, run.validation_error)
    for draw in range(EVALUATIONS // POPULATION):
        problem.evaluate(run.first_population(1000 * run.repetition + draw))
    return problem.front()
