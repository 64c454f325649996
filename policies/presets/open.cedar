// The open preset. Leave it with `chrome-browser-mcp policy preset balanced`.
//
// It switches off every default rule that asks, so a page can make a client send whatever it has
// read to any site. Redaction and blocked sites stay.

@id("preset-open")
permit (principal, action, resource);
