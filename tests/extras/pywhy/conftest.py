def pytest_configure(config):
    """The product silences this warning too, but pytest resets that for each test."""
    config.addinivalue_line("filterwarnings", "ignore::FutureWarning:dowhy.*")
