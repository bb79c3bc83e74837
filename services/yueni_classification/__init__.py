"""Classifiers: training and prediction."""
