"""Games between bots, which the tests and the benchmarks both play."""
