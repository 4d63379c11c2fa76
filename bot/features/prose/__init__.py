"""Posts: who speaks, what their markdown means, and typed messages that become them."""
