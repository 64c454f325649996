//! The rule table, continued: tokens that a service marks with a prefix of its own.
//!
//! Lengths are lower bounds where they can be, since services lengthen their tokens. Keys that
//! are meant to be public, such as Stripe's `pk_live_`, have no row.

use std::ops::Range;

use super::rule::{Examples, Hit, Rule, Start};
use super::shape::is_phrase;
use crate::sanitize::finding::Kind;

/// Each row: the service, its prefixes, what follows them, an example of that, and a near miss.
#[rustfmt::skip]
pub const SERVICES: &[Rule] = &[
    // Code hosting, packages and builds
    prefix("GitHub", "ghp_|gho_|ghu_|ghs_|ghr_", r"\a{30,}(?:_\u+(?:\.\u+)*)?", "{a36}", "{a12}"),
    prefix("GitHub", "ghs_", r"\a{1,29}_eyJ\u+(?:\.\u+)*", "{d6}_eyJ{u30}.eyJ{u90}.{u86}", "{d6}_app"),
    prefix("GitHub", "github_pat_", r"\w{40,}", "{a22}_{a59}", "{a12}"),
    prefix("GitLab", "glpat-|gloas-|gldt-|glrt-|glrtr-|glcbt-|glptt-|glft-|glimt-|glagent-|glsoat-|glffct-|glwt-",
        r"\u{20,}(?:\.\a{2}\.\a{9}|\.\a{9})?", "{u20}", "{a8}"),
    prefix("GitLab", "glcbt-eyJ", r"\u{20,}(?:\.\u+)*", "{u40}.eyJ{u90}.{u86}", "{a8}"),
    prefix("GitLab", "GR1348941|_gitlab_session=", r"\u{20,}", "{u20}", "{a8}"),
    word("Gitea", "gta_|gto_", r"\a{40,}", "{l52}", "{l8}"),
    prefix("Atlassian", "ATATT3|ATCTT3", r"[\u=]{40,}", "{u170}={U8}", "{a8}"),
    word("Bitbucket", "ATBB|BBDC-", r"[\m_]{28,}", "{a32}", "{a8}"),
    prefix("Sourcegraph", "sgp_|sgd_|sgs_|slk_", r"(?:\a{5,16}_)?\h{40,}", "{h16}_{h40}", "{h12}"),
    prefix("npm", "npm_", r"\a{36,}", "{a36}", "config_registry"),
    prefix("PyPI", "pypi-Ag", r"\u{40,}", "{u150}", "ent"),
    prefix("RubyGems", "rubygems_", r"\h{48,}", "{h48}", "version"),
    word("crates.io", "cio|cio_tp_", r"\a{32}\b", "{a32}", "{a12}"),
    word("NuGet", "oy2", r"[a-z0-9]{43}\b", "{l43}", "{l12}"),
    prefix("Clojars", "CLOJARS_", r"\a{60,}", "{h60}", "USERNAME"),
    prefix("Docker Hub", "dckr_pat_|dckr_oat_", r"\u{24,}", "{u27}", "{a8}"),
    word("JFrog", "AKCp|cmVmdGtu", r"\a{50,}", "{a69}", "{a12}"),
    prefix("CircleCI", "CCIPAT_|CCIPRJ_", r"\w{40,}", "{a22}_{h40}", "{a8}"),
    prefix("Buildkite", "bkua_|bkaa_|bkaj_|bkar_|bkct_|bkpt_|bkpat_|bkps_",
        r"[\u.]{30,}\a", "{h40}", "{h8}"),
    word("SonarQube", "squ_|sqp_|sqa_", r"\h{40,}", "{h40}", "{h8}"),
    prefix("Snyk", "snyk_uat.|snyk_sat.", r"[\u.]{30,}\a", "{h8}.{a60}", "{h8}"),
    prefix("Postman", "PMAK-", r"\h{24}-\h{34,}", "{h24}-{h34}", "{h24}"),
    prefix("Pulumi", "pul-", r"\h{40,}", "{h40}", "{h8}"),
    prefix("HCP Terraform", ".atlasv1.", r"\u{40,}", "{a67}", "{a8}"),
    word("Octopus Deploy", "API-", r"[A-Z0-9]{26,32}\b", "{U29}", "REFERENCE"),
    prefix("ReadMe", "rdme_", r"\a{60,}", "{l70}", "{l8}"),
    // Clouds and hosting
    word("AWS", "AKIA|ASIA|ABIA|ACCA", r"[A-Z0-9]{16}\b", "{U16}", "{U8}"),
    prefix("Amazon Bedrock", "ABSK|bedrock-api-key-", r"\m{80,}", "{m120}", "{a12}"),
    prefix("Google Cloud", "AIza", r"\u{35,}", "{u35}", "{a12}"),
    word("Google Gemini", "AQ.", r"\u{40,}", "Ab{u48}", "{a8}"),
    prefix("Google OAuth", "ya29.|GOCSPX-", r"(?:c\.)?\u{24,}", "{u100}", "{a8}"),
    word("Google OAuth", "1//0", r"\u{40,}", "{u100}", "{a8}"),
    prefix("Firebase", "APA91b", r"\u{100,}", "{u134}", "{a8}"),
    word("Alibaba Cloud", "LTAI", r"\a{12,26}\b", "{a20}", "{a4}"),
    word("Tencent Cloud", "AKID", r"\a{32}\b", "{a32}", "{a8}"),
    word("Yandex Cloud", "AQVN|YCM|YCN|YCO|YCP", r"\u{35,}", "{u37}", "{a8}"),
    prefix("Amazon MWS", "amzn.mws.", r"[\h-]{36}", "{h8}-{h4}-{h4}-{h4}-{h12}", "{h8}"),
    word("Amazon", "Atza|Atzr", r"\|\u{60,}", "|{u300}", "|{a8}"),
    prefix("DigitalOcean", "dop_v1_|doo_v1_|dor_v1_", r"\h{64,}", "{h64}", "{h12}"),
    prefix("Cloudflare", "cfut_|cfat_|cfk_", r"\a{40,}", "{a48}", "{a8}"),
    word("Cloudflare", "v1.0-", r"\h{24,}-\h{100,}", "{h24}-{h146}", "{h8}"),
    word("Rancher", "token-|kubeconfig-u", r"[a-z0-9-]{5,30}:[a-z0-9]{50,}", "{l5}:{l54}", "{l5}:{l8}"),
    prefix("Heroku", "HRKU-", r"\u{36,}", "{u60}", "{a8}"),
    prefix("Netlify", "nfp_|nfc_|nfo_|nfu_|nfb_", r"\a{36,}", "{a36}", "net_alloc"),
    word("Vercel", "vcp_|vci_|vca_|vcr_|vck_|vercel_blob_rw_",
        r"(?:\a{16}_)?\a{24,}", "{a56}", "{a8}"),
    word("Fly.io", "fo1_|fm1r_|fm1a_|fm2_", r"[\m_-]{40,}", "{m100}", "{a8}"),
    word("Render", "rnd_", r"\a{24,}", "{a28}", "seed"),
    prefix("Tailscale", "tskey-", r"\u{24,}", "auth-{a12}-{a32}", "auth-example"),
    word("Akamai", "akaa-|akab-", r"\a{16}-\a{16,}", "{l16}-{l16}", "{l8}"),
    prefix("OpenShift", "sha256~", r"\u{43,}", "{u43}", "{a8}"),
    prefix("Zuplo", "zpka_", r"\w{32,}", "{h32}_{h8}", "{h8}"),
    // Secret stores and identity
    prefix("Chrome Browser MCP", "cbmcp_", r"\h{64,}", "{h64}", "{h12}"),
    word("HashiCorp Vault", "hvs.|hvb.|hvr.", r"\u{24,}", "{u90}", "{a8}"),
    prefix("Doppler", "dp.ct.|dp.pt.|dp.st.|dp.sa.|dp.said.|dp.scim.|dp.audit.",
        r"(?:\u{2,35}\.)?\a{40,}", "dev.{a43}", "{a8}"),
    prefix("1Password", "ops_eyJ", r"[\m_-]{100,}", "{a250}", "{a8}"),
    grouped("1Password", "A3-",
        r"[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}", "QWERTY-ASDFGH-ZXCVB-POIUY-LKJHG-MNBV{d1}", "{U6}"),
    prefix("age", "AGE-SECRET-KEY-1|AGE-SECRET-KEY-PQ-1", r"\a{58,}", "{U58}", "{U8}"),
    prefix("Ory", "ory_pat_|ory_at_|ory_rt_|ory_st_|ory_wak_|ory_apikey_|ory_ac_|ory_lo_",
        r"\u{24,}(?:\.\u{20,})?", "{a32}", "{a8}"),
    prefix("Adobe", "p8e-", r"\u{32,}", "{a32}", "{a8}"),
    // Models
    word("OpenAI, DeepSeek", "sk-", r"\u{20,}", "proj-{u120}", "learn-is-a-python-library"),
    prefix("OpenAI", "sk-proj-|sk-svcacct-|sk-admin-", r"\u{20,}", "{u120}", "{a8}"),
    prefix("Anthropic", "sk-ant-", r"\u{20,}", "api03-{u93}AA", "api03"),
    prefix("OpenRouter", "sk-or-v1-", r"\h{64,}", "{h64}", "{h8}"),
    word("Hugging Face", "hf_|api_org_", r"\a{30,}", "{a34}", "hub_download"),
    prefix("Groq", "gsk_", r"\a{48,}", "{a52}", "render_node"),
    prefix("xAI", "xai-", r"\a{60,}", "{a80}", "sdk"),
    prefix("Perplexity", "pplx-", r"\a{40,}", "{a48}", "api"),
    word("Replicate", "r8_", r"\a{37,}", "{a37}", "unorm"),
    word("Cerebras", "csk-", r"\a{40,}", "{l48}", "{l8}"),
    word("Fireworks", "fw_", r"\a{24}\b", "3{a23}", "version"),
    prefix("NVIDIA", "nvapi-", r"\u{60,}", "{u64}", "{a8}"),
    prefix("Together AI", "tgp_v1_", r"\u{40,}", "{u43}", "{a8}"),
    prefix("Pinecone", "pcsk_|pckey_", r"\w{50,}", "{a6}_{a63}", "{a8}"),
    prefix("LangSmith", "lsv2_pt_|lsv2_sk_", r"\w{32,}", "{h32}_{h10}", "{h8}"),
    prefix("Langfuse", "sk-lf-", r"[\h-]{36,}", "{h8}-{h4}-{h4}-{h4}-{h12}", "{h8}"),
    word("ElevenLabs", "sk_", r"\h{48,}", "{h48}", "buff"),
    prefix("Tavily", "tvly-", r"\u{28,}", "dev-{a32}", "{a8}"),
    word("Firecrawl", "fc-", r"\h{32}\b", "{h32}", "cache"),
    prefix("Jina AI", "jina_", r"\h{32}\u{20,}", "{h32}{u28}", "embeddings"),
    prefix("Weights & Biases", "wandb_v1_", r"\w{60,}", "{a77}", "{a8}"),
    prefix("RunPod", "rpa_", r"\a{40,}", "{a46}", "{a8}"),
    prefix("Apify", "apify_api_", r"\a{32,}", "{a36}", "token"),
    // Payments and commerce
    prefix("Stripe, Clerk, Paystack", "sk_live_|sk_test_|rk_live_|rk_test_|sk_org_",
        r"\a{16,}", "{a24}", "{a4}"),
    prefix("Stripe, Svix", "whsec_|whsk_", r"\m{24,}", "{a32}", "{a4}"),
    prefix("Square", "sq0atp-|sq0csp-", r"\u{22,}", "{u43}", "{a8}"),
    word("Square, Meta", "EAA", r"[A-Za-z]\u{56,}", "l{a60}", "{a20}"),
    prefix("Braintree", "access_token$production$|access_token$sandbox$",
        r"\a{16}\$\h{32,}", "{l16}${h32}", "{l8}"),
    word("Plaid", "access-production-|access-development-|access-sandbox-",
        r"[\h-]{36}", "{h8}-{h4}-{h4}-{h4}-{h12}", "notes"),
    prefix("Shopify", "shpat_|shpca_|shppa_|shpss_|shpua_", r"\h{32,}", "{h32}", "{h8}"),
    word("WooCommerce", "cs_", r"\h{40}\b", "{h40}", "{h8}"),
    prefix("Flutterwave", "FLWSECK-|FLWSECK_TEST-", r"\h{32}-X", "{h32}-X", "{h8}"),
    prefix("Paddle", "pdl_live_apikey_|pdl_sdbx_apikey_", r"\w{50,}", "{l26}_{a22}_{a3}", "{l8}"),
    prefix("Mercado Pago", "APP_USR-|TEST-",
        r"\d{10,20}-\d{6}-\h{32}-\d+", "1{d15}-{d6}-{h32}-{d9}", "{h8}"),
    prefix("Xendit", "xnd_production_|xnd_development_", r"\m{30,}", "{a20}+{a40}==", "{a8}"),
    prefix("Polar", "polar_oat_|polar_pat_|polar_at_|polar_rt_|polar_ac_",
        r"\u{36,}", "{a43}", "{a8}"),
    prefix("Shippo", "shippo_live_|shippo_test_", r"\h{40,}", "{h40}", "{h8}"),
    word("EasyPost", "EZAK|EZTK", r"\a{54,}", "{a54}", "{a8}"),
    prefix("Duffel", "duffel_live_|duffel_test_", r"\u{43,}", "{u43}", "{a8}"),
    // Messages
    prefix("Slack", "xoxb-|xoxp-|xoxa-|xoxr-|xoxs-|xoxc-|xoxe-|xapp-|xwfp-",
        r"\d\u{18,}", "1{d11}-{d13}-{a24}", "your-bot-token"),
    prefix("Slack", "xoxe.xoxb-|xoxe.xoxp-|xoxo-", r"\d\u{18,}", "1-{a160}", "your-token"),
    prefix("Slack", "xoxd-", r"[\m%]{40,}", "{a40}%2B{a60}", "{a8}"),
    word("Twitch", "oauth:", r"[a-z0-9]{30}\b", "{l30}", "{l8}"),
    word("Discord", "MT|Mj|Mz|ND|NT|Nj|Nz|OD|OT",
        r"\u{22,26}\.\u{6}\.\u{27,}", "{a24}.{a6}.{u38}", "{a24}"),
    word("Twilio", "SK", r"\h{32}\b", "{h32}", "{h8}"),
    prefix("SendGrid", "SG.", r"\u{20,24}\.\u{40,}", "{u22}.{u43}", "{a22}"),
    word("Mailgun", "key-", r"\h{32}\b", "{h32}", "value"),
    prefix("Brevo", "xkeysib-|xsmtpsib-", r"\h{64}-\a{16,}", "{h64}-{a16}", "{h8}"),
    word("Resend", "re_", r"\a{8}_\a{24}\b", "{a8}_{a24}", "compile_pattern"),
    prefix("MailerSend", "mlsn.", r"\h{60,}", "{h64}", "{h8}"),
    word("X", "AAAAAAAAAAAAAAAAAAAAA", r"[B-Za-z0-9][\a%]{70,}", "M{a40}%3D{a50}", "AAAAAAAA"),
    prefix("OneSignal", "os_v2_app_|os_v2_org_", r"\a{60,}", "{l100}", "{l8}"),
    // Data
    prefix("Supabase", "sbp_|sb_secret_", r"\u{30,}", "{h40}", "{h8}"),
    prefix("PlanetScale", "pscale_tkn_|pscale_pw_|pscale_oauth_", r"\u{32,}", "{u43}", "{a8}"),
    prefix("Neon", "napi_", r"\a{60,}", "{l64}", "schedule"),
    word("Neon", "npg_", r"\a{12}\b", "a1B2{a8}", "{a4}"),
    prefix("Aiven", "AVNS_", r"\u{16,}", "a1B2{u15}", "{a4}"),
    word("Databricks", "dapi", r"\h{32}(?:-\d)?\b", "{h32}", "{h8}"),
    prefix("CockroachDB", "CCDB1_", r"\w{50,}", "{a22}_{a40}", "{a8}"),
    word("Xata", "xau_", r"\a{32,}", "{a33}", "{a8}"),
    word("Prefect", "pnu_|pnb_", r"\a{36,}", "{a36}", "{a8}"),
    word("Mapbox", "sk.eyJ|tk.eyJ", r"\u{20,}\.\u{20,}", "{u60}.{u22}", "{a8}"),
    // Monitoring
    prefix("Sentry", "sntrys_|sntryu_|sntrya_|sntryi_|sntrym_", r"[\m_]{60,}", "{h64}", "{h8}"),
    prefix("Grafana", "glsa_|glc_", r"[\m_]{32,}", "{a32}_{h8}", "{a8}"),
    prefix("Grafana", "eyJrIjoi", r"\m{30,}", "{a90}==", "{a8}"),
    prefix("New Relic", "NRAK-|NRII-|NRIQ-|NRAA-|NRRA-", r"\u{27,}", "{U27}", "{U8}"),
    prefix("Dynatrace", "dt0", r"[a-z]\d{2}\.\a{8,24}\.\a{64,}", "s03.{U24}.{U64}", "c01.{U24}"),
    word("Honeycomb", "hc", r"[a-z][ilm]k_\a{26}:?\a{32,}", "bmk_{l26}:{l32}", "aik_{l26}"),
    prefix("PostHog", "phx_|phs_|pha_|phr_", r"\a{40,}", "{a47}", "submit"),
    word("Axiom", "xaat-|xapt-", r"[\h-]{36}", "{h8}-{h4}-{h4}-{h4}-{h12}", "{h8}"),
    word("LaunchDarkly", "api-|sdk-",
        r"\h{8}-\h{4}-4\h{3}-\h{4}-\h{12}\b", "{h8}-{h4}-4{h3}-{h4}-{h12}", "reference"),
    // Work
    word("Notion", "ntn_|secret_", r"\a{43,}", "{a46}", "access_key"),
    prefix("Linear", "lin_api_|lin_oauth_", r"\a{40,}", "{a40}", "{a8}"),
    prefix("Figma", "figd_|figu_|figr_", r"\u{40,}", "{u40}", "{a8}"),
    word("Airtable", "pat", r"\a{14}\.\h{64,}", "{a14}.{h64}", "{a14}"),
    word("HubSpot", "pat-na1-|pat-na2-|pat-eu1-",
        r"[\h-]{36}", "{h8}-{h4}-{h4}-{h4}-{h12}", "{h8}"),
    word("Salesforce", "00D", r"\a{12,15}![\w.]{60,}", "{a12}!{a96}", "{a15}"),
    word("Dropbox", "sl.", r"(?:u\.)?\u{120,}", "{u136}", "{a8}"),
    word("Trello", "ATTA", r"\h{64,}", "{h72}", "CHMENT"),
    word("Zoho", "1000.", r"\h{32}\.\h{32,}", "{h32}.{h32}", "{d4}"),
    word("Sanity", "sk", r"\a{78,}", "{a178}", "{a20}"),
    prefix("Contentful", "CFPAT-", r"\u{40,}", "{u43}", "{a8}"),
    prefix("Typeform", "tfp_", r"\w{40,}", "{a44}_{a14}", "{a8}"),
    prefix("Frame.io", "fio-u-", r"\u{64,}", "{u64}", "{a8}"),
];

type Text = &'static str;

/// A prefix distinct enough to count even in the middle of a word.
const fn prefix(name: Text, cues: Text, pattern: Text, hit: Text, miss: Text) -> Rule {
    let examples = Examples::AfterCue(hit, miss);
    Rule { name, kind: Kind::Credential, start: Start::Prefix, cues, pattern, check, examples }
}

const fn word(name: Text, cues: Text, pattern: Text, hit: Text, miss: Text) -> Rule {
    Rule { start: Start::Word, ..prefix(name, cues, pattern, hit, miss) }
}

/// Short groups in one case look like words by chance, so the form alone decides.
const fn grouped(name: Text, cues: Text, pattern: Text, hit: Text, miss: Text) -> Rule {
    Rule { check: |hit| hit.accept_if(true), ..word(name, cues, pattern, hit, miss) }
}

/// `xoxb-1-your-bot-token-goes-here` is a placeholder, not a token.
fn check(hit: &Hit<'_>) -> Option<Range<usize>> {
    hit.accept_if(!is_phrase(hit.value()))
}
