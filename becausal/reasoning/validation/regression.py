"""DoWhy's linear estimate of one effect, and its three refuters."""

import logging
import math
import warnings
from functools import cache
from typing import Any

import numpy as np

from becausal.reasoning.validation.sample import Comparison
from becausal.schema.validation import Refutation

_SIMULATIONS = 10


class Regression:
    """Its numbers are in the units of the table."""

    def __init__(self, seen: Comparison) -> None:
        import pandas

        dowhy, self._scale = _dowhy(), seen.scale
        held = [f"held_{at}" for at in range(seen.held.shape[1])]
        columns = np.hstack([seen.first, seen.second, seen.held])
        self._data = pandas.DataFrame(columns, columns=["cause", "effect", *held])
        # DoWhy is told the adjustment set: its own search is exponential, and may choose another.
        self._estimand = dowhy.causal_identifier.IdentifiedEstimand(
            None, "cause", "effect", backdoor_variables={"backdoor": held}, identifier_method="backdoor"
        )
        estimator = dowhy.causal_estimators.linear_regression_estimator.LinearRegressionEstimator(
            self._estimand
        )
        self._estimate = estimator.fit(self._data, effect_modifier_names=[]).estimate_effect(self._data)
        self._fit = estimator.model

    @property
    def slope(self) -> float:
        return float(self._estimate.value) * self._scale

    def interval(self) -> tuple[float, float]:
        """At 95%. DoWhy's own assumes a constant variance, so a robust one is taken where it is wider."""
        from scipy.stats import t

        with np.errstate(divide="ignore", invalid="ignore"):
            errors = [
                float(np.asarray(each)[1]) for each in (self._fit.bse, self._fit.HC1_se, self._fit.HC3_se)
            ]
        margin = float(t.ppf(0.975, self._fit.df_resid)) * max(filter(math.isfinite, errors)) * self._scale
        return self.slope - margin, self.slope + margin

    def refutations(self) -> list[Refutation]:
        refuters = _dowhy().causal_refuters
        given = (self._data, self._estimand, self._estimate)
        seeded = {"num_simulations": _SIMULATIONS, "random_state": np.random.RandomState(0)}
        # Its default placebo for numbers is a column of zeros, which tests nothing.
        shuffled = refuters.placebo_treatment_refuter.PlaceboType.PERMUTE
        with np.errstate(divide="ignore", invalid="ignore"):
            results = {
                "a placebo cause": refuters.refute_placebo_treatment(
                    *given, ["cause"], placebo_type=shuffled, **seeded
                ),
                "a random common cause": refuters.refute_random_common_cause(*given, **seeded),
                "subsets of the rows": refuters.refute_data_subset(*given, **seeded),
            }
        return [self._judged(name, result) for name, result in results.items()]

    def _judged(self, name: str, result: Any) -> Refutation:
        # In an exact fit the simulations differ only by rounding, which DoWhy may find significant.
        unmoved = math.isclose(result.new_effect, result.estimated_effect, abs_tol=1e-9)
        passed = unmoved or not result.refutation_result["is_statistically_significant"]
        return Refutation(name=name, slope=float(result.new_effect) * self._scale, passed=passed)


@cache
def _dowhy() -> Any:
    import dowhy.causal_estimators.linear_regression_estimator  # type: ignore[import-not-found, unused-ignore]
    import dowhy.causal_refuters  # type: ignore[import-not-found, unused-ignore]

    # At every fit it would tell the server's log of pandas' plans, and of how few simulations there are.
    warnings.filterwarnings("ignore", category=FutureWarning, module="dowhy")
    logging.getLogger("dowhy").setLevel(logging.ERROR)
    return dowhy
