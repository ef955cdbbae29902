"""Stages that several baselines share. This folder is no method."""
