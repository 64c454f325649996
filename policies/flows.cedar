// What may travel from one site to another.

// `context.carries` holds the other sites whose text appears in what the client is about to type,
// open or tell a child agent. `@remember` lets you allow that flow for an hour.
@id("cross-site-text")
@reason("This would send text that was read on another site.")
@remember
forbid (principal, action in [Action::"interact", Action::"open", Action::"spawn"], resource)
unless { context.carries.isEmpty() || context.approved };

// A model that rewords what it read gets past the rule above, but not past this one: once the
// client has read a listed site, every write elsewhere asks. `context.hasRead` holds the other
// sites that it read in the last hour. `chrome-browser-mcp policy sensitive DOMAIN` writes such a
// rule for you. Or list your sites here, and remove the slashes.
//
// @id("after-sensitive-sites")
// @reason("This client has read a sensitive site lately.")
// @remember
// forbid (principal, action in [Action::"interact", Action::"open", Action::"spawn"], resource)
// when { context.hasRead.containsAny([Domain::"mail.google.com", Domain::"bank.example"]) }
// unless { context.approved };
