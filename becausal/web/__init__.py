"""The pages: server-rendered HTML over the services. No rules live here."""
