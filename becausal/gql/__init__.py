"""Private. The GraphQL schema. It translates; the rules live in the services that it calls."""
