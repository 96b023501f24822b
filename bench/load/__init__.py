"""A class at work, driven by Locust. Run: python -m bench.load --help"""
