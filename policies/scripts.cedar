// Links and forms whose address is a script, as old intranet and bank pages have them.

// A model could have written such a link itself, in a comment for example.
@id("script-addresses")
@reason("This link or form runs a script in the page.")
@remember
forbid (principal, action == Action::"click", resource)
when { context has element && context.element.script }
unless { context.approved };
