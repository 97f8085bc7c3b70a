"""The rule language: vocabulary, syntax tree, parser and reference evaluator."""
