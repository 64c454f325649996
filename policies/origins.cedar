// Which sites are off limits, and which need no prompt.
//
// Domain::"example.com" covers example.com and every name under it, on any scheme and port.
// Origin::"https://example.com" covers that origin alone.
//
// To let clients work on a site without asking, run `chrome-browser-mcp policy allow example.com`,
// or write the rule yourself:
//
//   permit (
//     principal,
//     action in [Action::"see", Action::"read", Action::"interact", Action::"open"],
//     resource in Domain::"example.com"
//   );

// Tabs on these sites are left out of every list.
@id("password-managers")
@reason("Password managers are off limits.")
forbid (principal, action, resource)
when {
  resource in [
    Domain::"1password.com",
    Domain::"1password.ca",
    Domain::"1password.eu",
    Domain::"bitwarden.com",
    Domain::"bitwarden.eu",
    Domain::"dashlane.com",
    Domain::"keepersecurity.com",
    Domain::"keepersecurity.eu",
    Domain::"lastpass.com",
    Domain::"lastpass.eu",
    Domain::"nordpass.com",
    Domain::"pass.proton.me",
    Domain::"passwords.google.com",
    Domain::"roboform.com"
  ]
};

// So are the pages that change passwords, keys and recovery options. Sign-in pages stay visible.
@id("account-security")
@reason("Account security settings are off limits.")
forbid (principal, action, resource)
when {
  resource in [
    Domain::"account.apple.com",
    Domain::"account.live.com",
    Domain::"account.microsoft.com",
    Domain::"accountscenter.facebook.com",
    Domain::"accountscenter.instagram.com",
    Domain::"myaccount.google.com",
    Domain::"myaccount.microsoft.com",
    Domain::"mysignins.microsoft.com"
  ]
};

@id("github-settings")
@reason("Account security settings are off limits.")
forbid (principal, action, resource in Domain::"github.com")
when { context.path == "/settings" || context.path like "/settings/*" };

@id("gitlab-settings")
@reason("Account security settings are off limits.")
forbid (principal, action, resource in Domain::"gitlab.com")
when { context.path like "/-/user_settings*" || context.path like "/-/profile*" };

// These stay readable, and a child agent can still be started on chatgpt.com.
@id("no-self-approval")
@reason("An agent must not operate an assistant's site, where it could answer its own prompts.")
forbid (principal, action in [Action::"interact", Action::"open"], resource)
when {
  resource in [
    Domain::"chatgpt.com",
    Domain::"chat.openai.com",
    Domain::"platform.openai.com",
    Domain::"claude.ai",
    Domain::"console.anthropic.com",
    Domain::"platform.claude.com",
    Domain::"aistudio.google.com",
    Domain::"gemini.google.com",
    Domain::"copilot.microsoft.com",
    Domain::"m365.cloud.microsoft",
    Domain::"chat.deepseek.com",
    Domain::"chat.mistral.ai",
    Domain::"grok.com",
    Domain::"meta.ai",
    Domain::"perplexity.ai",
    Domain::"poe.com"
  ]
};

// Allowing localhost covers all its ports, but never the gateway's own.
@id("not-the-gateway")
@reason("This is the gateway's own port.")
forbid (principal, action in [Action::"interact", Action::"open"], resource)
when { resource.gateway };
