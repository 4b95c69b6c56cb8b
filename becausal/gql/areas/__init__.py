"""One module an area. Each offers any of `Query`, `Mutation` and `Subscription`."""
