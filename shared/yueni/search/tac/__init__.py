"""The main and novelty tasks of TAC's RTE-6 and RTE-7: entailment within a corpus."""
