"""The stages of Xu and Zha's method, which the baselines share."""
