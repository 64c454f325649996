//! The rule table, continued: credentials that have no service's prefix at their start.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::rule::Examples::Texts;
use super::rule::{Hit, Rule, Start};
use super::{assigned, pem, shape, unlabelled, vocabulary};
use crate::sanitize::finding::Kind::Credential;
use crate::sanitize::rewrite::{head, part};

#[rustfmt::skip]
pub const FORMS: &[Rule] = &[
    Rule { name: "private key", kind: Credential, start: Start::Prefix, check: pem::key,
        cues: "-----BEGIN ", pattern: r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----",
        examples: Texts(&[
            "«-----BEGIN {}PRIVATE KEY-----\n{m64}\n{m64}\n{m6}==\n-----END PRIVATE KEY-----»",
            "«-----BEGIN RSA {}PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n{m64}\n{m64}» and so on",
            "\"«-----BEGIN EC {}PRIVATE KEY-----\\n{m64}\\n{m8}\\n-----END EC PRIVATE KEY-----»\\n\"",
            "1 + «-----BEGIN OPENSSH {}PRIVATE KEY-----\n2 + {m70}\n3 + {m70}»",
        ], &[
            "-----BEGIN PUBLIC KEY-----\n{m64}\n-----END PUBLIC KEY-----",
            "It starts with -----BEGIN {}PRIVATE KEY----- on one line; see SSLCertificateKeyFile.",
        ]) },
    Rule { name: "private key in base64", kind: Credential, start: Start::Prefix, check: encoded_key,
        cues: "LS0tLS1CRUdJTi", pattern: r"\m{60,}",
        examples: Texts(
            &["«LS0tLS1CRUdJTi{}BQUklWQVRFIEtFWS0tLS0t{m200}»"],
            &["LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t{a200}"]) },
    Rule { name: "PuTTY key", kind: Credential, start: Start::Prefix, check: pem::key,
        cues: "Private-Lines: ", pattern: r"\d{1,3}",
        examples: Texts(&["«Private-Lines: 2\n{m64}\n{m40}»"], &["Private-Lines: 14 or so"]) },
    Rule { name: "JWT", kind: Credential, start: Start::Prefix, check: jwt,
        cues: "eyJ|eyAi|ewog", pattern: r"\u{8,}(?:={0,2}\.\u*){0,4}",
        examples: Texts(
            &["«eyJ{u30}.eyJ{u80}.{u43}».", "«eyJ{u20}.eyJ{u40}».", "«eyJ{u40}..{u16}.{u60}.{u22}»"],
            &["eyJ{a40}", "eyJ{a20}.json"]) },
    Rule { name: "authorization header", kind: Credential, start: Start::Keyword,
        check: assigned::header, cues: "authorization",
        pattern: r#"["']?\]?[ \t]{0,8}[:=,]\s{0,8}["'`]?(?:[a-z-]{3,12} {1,4})?([\u+/.~:=]{6,})"#,
        examples: Texts(
            &["Authorization: Basic «{a22}==»", "{\"authorization\": \"token «{h40}»\"}"],
            &["Authorization: Bearer <token>", "Authorization: Bearer YOUR_TOKEN",
              "Authorization: required for members"]) },
    Rule { name: "bearer token", kind: Credential, start: Start::Keyword, check: opaque,
        cues: "bearer ", pattern: r"([\u+/~][\u+/.~]{14,}[\u+/~]=*)",
        examples: Texts(&["send Bearer «{a32}»."], &["the bearer responsibilities"]) },
    Rule { name: "cookie header", kind: Credential, start: Start::Keyword, check: opaque,
        cues: "cookie:", pattern: r#" {0,4}(\u{1,64}=[^\s;"']+(?:; ?[\u.]{1,64}=[^\s;"']*)*)"#,
        examples: Texts(&["Cookie: «theme=dark; sid={a32}»"], &["Set-Cookie: theme=dark"]) },
    Rule { name: "basic credentials", kind: Credential, start: Start::Word, check: basic,
        cues: "Basic ", pattern: r"([\a+/]{12,}={0,2})",
        examples: Texts(&["send Basic «b3BzOmh1bnRlcjc3»."], &["Basic Authentication", "Basic {h32}"]) },
    Rule { name: "password", kind: Credential, start: Start::Keyword, check: assigned::password,
        cues: vocabulary::PASSWORD, pattern: "",
        examples: Texts(&[
            "DB_PASSWORD=«letmein»", "password = \"«open {a4} sesame»\"", "Password: «hunter{d2}»",
            "Server=db;Pwd=«{a10}»;Encrypt=true", "db:\n  password: «swordfish»\n",
            "<password>«{a9}»</password>", "Your password is «Tr0ub&dor{d1}».", "SMTP_PASS=«{a12}»",
            "pw: «Xk{d2}fLq0zz7»", "{ user: 'ops', pass: '«letmein»' }", "rootpw «Xk{d2}fLq0zz7»",
            "dbPass = «hunter{d2}»", "run --password «hunter{d2}» --verbose", "Password\n«hunter{d1}»\n",
            "| Password | «hunter{d1}» |", "Password for the database: «Xk{d2}fLq0zz7»",
            "define('DB_PASSWORD', '«letmein»');", "user.setPassword(\"«hunter{d2}»\")",
            "CREATE ROLE ops PASSWORD '«hunter{d2}»';", "PASSWORD_STAGING=«Xk{d2}fLq0zz7»",
            "<add key=\"DbPassword\" value=\"«letmein»\"/>", "- name: DB_PASS\n  value: «letmein»",
            "<Pass encoding=\"base64\">«{a22}==»</Pass>",
            "DB_PASSWORD=«x7_k2(9qz»", "DB_PASSWORD=«x7_k_2(9Qz»",
            "Your new password is: «a1B2 c3D4 {a4} {a4} {a4} {a4}»",
        ], &[
            "password = getpass()", "login(user, password=password)", "password: String,",
            "PASSWORD=${DB_PASSWORD}", "Password: ********", "Password: required",
            "\"password\": \"Enter your password\"", "PWD=/home/ada", "Forgot password? Reset it",
            "PASS: test_login_{d2}", "bypass=route{d2}",
            "Password hash algorithm: Argon2id13", "[\"password\", \"address2\"]",
            "PASSWORD_FILE=secrets{d2}", "load ipw{d4} disable=1", "@APSK_{d2}: 16-APSK",
            "pass them up to mac80211", "password = make_sha1_hash(text)", "'a.b.Sha1PasswordHasher',\n'app.auth.hashers.PBKDF2SHA1PasswordHasher'",
            "Password\nLast changed 3 days ago",
        ]) },
    Rule { name: "password in another language", kind: Credential, start: Start::Label,
        check: assigned::foreign_password, cues: vocabulary::FOREIGN_PASSWORD, pattern: "",
        examples: Texts(&[
            "Contraseña: «Xk{d2}fLq0zz7»", "密码：«Xk{d2}fLq0zz7»，请妥善保管", "Mot de passe\u{A0}: «hunter{d2}»",
            "ПАРОЛЬ — «hunter{d2}»", "パスワードは「«hunter{d2}»」です", "비밀번호는 «hunter{d2}»입니다",
            "Datenbankpasswort\n«hunter{d2}»", "Contraseña de la base de datos: «Xk{d2}fLq0zz7»",
            "Şifreniz: «hunter{d2}»",
        ], &["Contraseña: obligatoria", "密码：至少8位", "Passwort vergessen?", "hasło: wymagane"]) },
    Rule { name: "password below a sentence", kind: Credential, start: Start::Keyword,
        check: assigned::password_below, cues: "password",
        pattern: r"\b[^\n]{0,120}\n{1,2}(?:```\n)?\[?([!-Z^-~]{8,64})\]?(?:\n|$)",
        examples: Texts(
            &["Sign in with this password. You can change it later.\n«Xk{d2}fLq0Zz7»\n"],
            &["Choose how a password is stored.\nPBKDF2PasswordHasher\n"]) },
    Rule { name: "PIN", kind: Credential, start: Start::Word, check: |hit| hit.accept_if(true),
        cues: "PIN", pattern: r#"(?:"? ?[:=] ?| is | \| )["']?(\d{4,8})\b"#,
        examples: Texts(&["Your PIN is «{d4}»."], &["PIN 12", "PIN code: {d6}", "SPIN: {d4}"]) },
    Rule { name: "key or token", kind: Credential, start: Start::Keyword, check: assigned::key,
        cues: vocabulary::KEY, pattern: "",
        examples: Texts(&[
            "aws_secret_access_key = «{a20}/{a19}»", "\"client_secret\": \"«{u24}»\"",
            "X-Api-Key: «{h32}»", "AccountKey=«{m86}==»;EndpointSuffix=core.windows.net",
            "API key\n«{a32}»", "export DEPLOY_TOKEN=«{a20}»", "STRIPE_KEY=«{a24}»",
            "License key: [«{a32}»]", "| API key | «{a32}» |", "basicAuth: '«ops:hunter{d2}»'",
            "acmeKey := `«{h32}»`", "client.secret=«{l16}»", "ACME_TOKEN ?= «{h32}»",
            "const ACME_KEY: &str = \"«{a24}»\";", "var acmeToken string = \"«{l24}»\"",
            "setProperty(\"acme.token\", \"«{h32}»\")", "<acmeToken>\n  «{h32}»\n</acmeToken>",
            "<key>ApiKey</key>\n<string>«{h32}»</string>", "API_KEY_STAGING=«{h32}»",
            "{\"env\": \"ACME_TOKEN=«{h32}»\\nDEBUG=1\"}", "deploy --token «{l16}»",
            "token: >-\n  «{a40}»", "Personal access token\n«{h40}»", "Token de acceso\n«{h40}»",
            "API key for production: «{h40}»", "key = \"«{a32}»\"", "Add this token:\n«{h40}»",
            "secret_id=«{h32}»", "Key 2: «{a44}»", "acme_api = «{h32}»", "-Dacme.login=«{h40}»",
        ], &[
            "token = lexer.next_token()", "key: {h40}", "nextPageToken: \"{a32}\"",
            "max_tokens=4096", "api_key = \"YOUR_API_KEY\"", "secret: true", "public_key = \"{a40}\"",
            "Fix the token {h40}", "Rotate API token\n{h40}", "| Expire a stale token | {h40} |",
            "Token refresh\n{h40}", "Move the token to {h40}", "cacheKey: \"{h32}\"", "token_id: {h32}", "keyboard: {a32}",
            "Public key\n{a44}", "Key fingerprint: {a43}", "auth: 'user:password'",
            "last_login = 2024-05-17T10:22", "login: {h32}", "SESSION_KEY = '_auth_user_id'",
        ]) },
    Rule { name: "key or token in another language", kind: Credential, start: Start::Label,
        check: assigned::foreign_key, cues: vocabulary::FOREIGN_KEY, pattern: "",
        examples: Texts(
            &["API-Schlüssel: «{h32}»", "Clé API\n«{h40}»", "访问令牌：«{a32}»", "API 키: «{h32}»"],
            &["Clé publique : {a44}", "Schlüssel: Kundennummer_2024_neu"]) },
    Rule { name: "announced key", kind: Credential, start: Start::Run, check: unlabelled::announced,
        cues: "", pattern: unlabelled::PATTERN,
        examples: Texts(&[
            "This is your new deploy token. Keep it to yourself.\n«{h40}»",
            "«{a32}»\nCopy it now: it will not be shown again.",
            "Der Schlüssel wird nicht erneut angezeigt.\n[«{h8}-{h4}-4{h3}-{h4}-{h12}»]",
            "令牌已生成，请立即复制。\n«{h40}»",
        ], &[
            "Teach the lexer a new token\nada committed\n{h40}", "Save it for later.\n{h40}",
            "Copy your secret now.\nClient ID\n{h32}", "Keep your token safe. See commit {h40}.",
            "Keep your key in /etc/acme/{h32}.conf",
        ]) },
    Rule { name: "vendor's prefix", kind: Credential, start: Start::Run, check: unlabelled::prefixed,
        cues: "", pattern: unlabelled::PATTERN,
        examples: Texts(&[
            "«acme_{a40}»", "«acme_live_{h24}»", "«acme-api-{h8}-{h4}-4{h3}-{h4}-{h12}».",
            "«ACME.{u48}»", "X=«acme_v1_{h64}»", "«acm_{l40}»", "«acme_sk_{m42}==»",
        ], &[
            "pi_{a24}", "pk_live_{a40}", "sha512-{m86}==", "main-{h40}.js", "commit_{h40}",
            "\"id\": \"acme_{a40}\"", "test_ThatHttp2ClientSendsX509CertificatesOnRetry",
            "https://a.test/d/acme_{a40}", "msg_{h48}",
        ]) },
    Rule { name: "login in code", kind: Credential, start: Start::Keyword, check: assigned::literal,
        cues: "auth|credential|login",
        pattern: r#"s? ?[=:]? ?\(["'][^"'\n]{1,64}["'], ?["']([^"'\s]{4,128})["']\)"#,
        examples: Texts(&["get(url, auth=('ops', '«letmein»'))"], &["auth=('user', 'password')"]) },
    Rule { name: "command-line login", kind: Credential, start: Start::Word,
        check: assigned::literal, cues: "curl ",
        pattern: r#"(?:[^\n]|\\\n){0,200}?(?:-u ?|-U |-user[ =])["']?[\w.@/-]{0,64}:([^\s"']+)"#,
        examples: Texts(
            &["curl -s -u ada:«{a10}» localhost", "curl localhost \\\n  --user=ada:«{a10}»"],
            &["curl -u ada:$PASSWORD localhost"]) },
    Rule { name: "password flag", kind: Credential, start: Start::Word, check: flag,
        cues: "mysql|mariadb|sshpass|mongo|redis-cli|sqlcmd|ldap|login|mosquitto_|ipmitool",
        pattern: r#"[^\n]{0,120}? -[pPaw] ?["']?(\d{0,64}[^\s"'\d-][^\s"']{3,})"#,
        examples: Texts(
            &["mysql -u ops -p«hunter{d2}» shop", "docker login -u ops -p «hunter{d2}»",
              "redis-cli -h db -a «hunter{d2}»", "mysql -P 3306 -p«letmein»"],
            &["mysql -u ops -p shop", "mysql-python", "redis-cli -p 6379", "sshpass -p $PASSWORD ssh"]) },
    Rule { name: "password in a statement", kind: Credential, start: Start::Keyword,
        check: statement, cues: "identified |convertto-securestring ",
        pattern: r#"(?:(?:with \w{1,32} )?by |-string )?["']([^"'\n]{4,128})["']"#,
        examples: Texts(
            &["CREATE USER ops IDENTIFIED BY '«letmein»';", "ConvertTo-SecureString \"«letmein»\""],
            &["IDENTIFIED BY 'password'", "a row is identified by 'name'"]) },
    Rule { name: "connection string without a scheme", kind: Credential, start: Start::Prefix,
        check: data_source, cues: "@tcp(|@unix(|jdbc:oracle:", pattern: r"(?:\w{3,4}:\w{1,64}/([^\s@]{4,64})@)?",
        examples: Texts(
            &["ops:«letmein»@tcp(db:3306)/shop", "jdbc:oracle:thin:ops/«letmein»@db:1521"],
            &["user:password@tcp(db)/shop", "jdbc:oracle:thin:@db:1521"]) },
    Rule { name: "password hash", kind: Credential, start: Start::Prefix, check: opaque,
        cues: "$2a$|$2b$|$2y$|$1$|$5$|$6$|$y$|$apr1$|$argon2|$7$|$P$|$scrypt$|$pbkdf2|$krb5\
            |pbkdf2_sha256$|SCRAM-SHA-256$",
        pattern: r"[\m.$,:@*-]{27,}[\m.]",
        examples: Texts(&["ops:«$2y$10${a53}»", "«pbkdf2_sha256$600000${a22}${a43}=»"], &["$2y$10$…"]) },
    Rule { name: "webhook URL", kind: Credential, start: Start::Prefix, check: opaque,
        cues: "hooks.slack.com/|discord.com/api/webhooks/|discordapp.com/api/webhooks/\
            |.webhook.office.com/|outlook.office.com/webhook/|hooks.zapier.com/hooks/\
            |maker.ifttt.com/|hc-ping.com/|api.netlify.com/build_hooks/\
            |api.vercel.com/v1/integrations/deploy/|/open-apis/bot/v2/hook/\
            |hook.eu1.make.com/|hook.eu2.make.com/|hook.us1.make.com/|hook.us2.make.com/\
            |events.pagerduty.com/integration/|/api/v1/heartbeat/|/pages/webhooks/deploy_hooks/",
        pattern: r"([\u/@]{16,})",
        examples: Texts(&[
            "https://hooks.slack.com/«services/T{U8}/B{U8}/{a24}»",
            "https://discord.com/api/webhooks/«1{d17}/{u68}»",
        ], &["https://hooks.slack.com/services/your/webhook/url"]) },
    Rule { name: "any webhook", kind: Credential, start: Start::Prefix,
        check: |hit| hit.accept_if(hit.value().split('/').any(|part| part.len() >= 16 && shape::is_generated(part))),
        cues: "/hooks/|/hook/|/incoming/", pattern: r"(\u{16,}(?:/\u{16,})?)",
        examples: Texts(&["https://chat.test/hooks/«{l26}»"], &["https://a.test/hooks/useIsomorphicLayoutEffect"]) },
    // An id follows the name of its collection. What follows the version itself is a key.
    Rule { name: "key in an API's path", kind: Credential, start: Start::Prefix,
        check: |hit| hit.accept_if(shape::is_generated(hit.value())),
        cues: "/v1/|/v2/|/v3/", pattern: r"(\u{20,})",
        examples: Texts(
            &["https://rpc.test/v2/«{a32}»", "https://rpc.test/v3/«{h32}»/blocks"],
            &["https://a.test/v1/files/{a32}", "https://a.test/v2/listAllOpenPullRequests"]) },
    Rule { name: "Telegram", kind: Credential, start: Start::Prefix, check: |hit| with_leading_run(hit, 6, u8::is_ascii_digit),
        cues: ":AA", pattern: r"\u{32,}",
        examples: Texts(&["bot«1{d9}:AA{u33}»/getMe"], &["ref:AA{a33}"]) },
    Rule { name: "Mailchimp", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 32, u8::is_ascii_hexdigit), cues: "-us", pattern: r"\d\d?\b",
        examples: Texts(&["«{h32}-us14»"], &["{h8}-us14"]) },
    Rule { name: "Microsoft Entra", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 0, u8::is_ascii_alphanumeric), cues: "7Q~|8Q~", pattern: r"[\u.~]{31,34}",
        examples: Texts(&["«{a3}8Q~{u34}»"], &["{a3}8Q~{a8}"]) },
    Rule { name: "Azure", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 52, u8::is_ascii_alphanumeric), cues: "JQQJ99", pattern: r"\a{18,}=*",
        examples: Texts(&["«{a52}JQQJ99{a26}»"], &["JQQJ99{a26}"]) },
    Rule { name: "Azure, with its mark near the end", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 32, |b| b.is_ascii_alphanumeric() || b"+/_-".contains(b)),
        cues: "+ASt|+ABa|+ACR|+AEh|+ASb|+ARm|ACDb|AzCa|AzFu|AzSe|AIoT", pattern: r"[\a+/_-]{5,6}={0,2}",
        examples: Texts(&["«{m76}+ASt{a6}==»", "«{a42}AzSe{a6}»"], &["{a8}AzSe{a6}"]) },
    Rule { name: "New Relic, MaxMind", kind: Credential, start: Start::Prefix,
        check: |hit| with_leading_run(hit, 36, |b| b.is_ascii_alphanumeric() || *b == b'_').filter(|key| shape::is_random(part(hit.text, key.clone()))),
        cues: "NRAL|_mmk", pattern: r"\b",
        examples: Texts(&["«{h36}NRAL»", "«{a6}_{a29}_mmk»"], &["{h8}NRAL"]) },
];

fn opaque(hit: &Hit<'_>) -> Option<Range<usize>> {
    hit.accept_if(shape::is_opaque(hit.value()))
}

/// For a token whose cue is in its middle: extends the match over the run of bytes before it.
fn with_leading_run(hit: &Hit<'_>, least: usize, class: fn(&u8) -> bool) -> Option<Range<usize>> {
    let lead = head(hit.text, hit.whole.start).bytes().rev().take(128).take_while(class).count();
    (lead >= least).then(|| hit.secret.start - lead..hit.secret.end)
}

/// A very long header counts even without its dots, which may lie beyond the text that was read.
fn jwt(hit: &Hit<'_>) -> Option<Range<usize>> {
    let token = hit.value().trim_end_matches('.');
    let has_parts =
        token.split_once('.').is_some_and(|(_, rest)| rest.len() >= 12 || rest.contains('.'));
    (has_parts || token.len() >= 512).then(|| hit.first(token.len()))
}

fn encoded_key(hit: &Hit<'_>) -> Option<Range<usize>> {
    let header = STANDARD.decode(hit.value().get(..48)?).ok()?;
    hit.accept_if(String::from_utf8_lossy(&header).contains("PRIVATE KEY"))
}

/// `user:password` in base64.
fn basic(hit: &Hit<'_>) -> Option<Range<usize>> {
    let login = STANDARD.decode(hit.value()).ok()?;
    hit.accept_if(login.contains(&b':') && login.iter().all(u8::is_ascii_graphic))
}

/// These flags also give ports and databases, and MySQL's takes a password only with no space.
fn flag(hit: &Hit<'_>) -> Option<Range<usize>> {
    let lead = hit.lead().trim_end_matches(['"', '\'']);
    let is_secret = match lead.get(..5)? {
        "mysql" | "maria" => lead.ends_with("-p"),
        "sshpa" => lead.trim_end().ends_with("-p"),
        _ => shape::is_password_like(hit.value()),
    };
    assigned::literal(hit).filter(|_| is_secret)
}

/// Prose says "identified by" too, but not in capitals.
fn statement(hit: &Hit<'_>) -> Option<Range<usize>> {
    let is_code = hit.lead().starts_with(char::is_uppercase);
    assigned::literal(hit).filter(|_| is_code || shape::is_password_like(hit.value()))
}

/// Oracle's has the password after its cue, and that of Go's MySQL driver before it.
fn data_source(hit: &Hit<'_>) -> Option<Range<usize>> {
    if !hit.lead().is_empty() {
        return assigned::literal(hit);
    }
    let (_, password) = hit.before().rsplit([' ', '\n', '"', '\'']).next()?.split_once(':')?;
    let is_secret = hit.value().starts_with('@') && !shape::is_placeholder(password);
    is_secret.then(|| hit.whole.start - password.len()..hit.whole.start)
}
