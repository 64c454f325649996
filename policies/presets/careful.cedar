// The careful preset. Leave it with `chrome-browser-mcp policy preset balanced`.
//
// Any request that can change something asks, whatever the control is called. That includes the
// searches and background traffic that an application sends by POST while a client acts.

@id("preset-careful")
@reason("This sends a change to a server.")
@request("POST *; PUT *; PATCH *; DELETE *")
forbid (principal, action == Action::"send", resource)
unless { context.approved };
