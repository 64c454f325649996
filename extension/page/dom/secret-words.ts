// Which names and labels say that a field holds a secret.

export const MAX_HINT = 200;

/** Matched against lower-case words with one space between them. */
const SECRET_WORDS = new RegExp(
  [
    "pass ?(?:word|wd|code|phrase)|\\b(?:pwd?|pswd?)\\b|^(?:user |new |old |confirm )?pass\\b ?\\d?$",
    "passwort|kennwort|mot de passe|contrase[nñ]a|\\bsenha\\b|palavra passe|wachtwoord|\\bparola(?! chiave)",
    "lösenord|adgangskode|kodeord|passord|salasana|hasło|\\bheslo|пароль|şifre|kata sandi|mật khẩu",
    "كلمة (?:ال)?(?:مرور|سر)|पासवर्ड|密码|密碼|口令|パスワード|暗証番号|비밀번호",
    "\\b(?:t?otp|2 ?fa|mfa)\\b|one ?time ?(?:code|key)|two factor",
    "(?:verification|security|authentication|authenticator|auth|recovery|backup|sms|login) ?code",
    "(?:bestätigungs|sicherheits|verifizierungs|einmal|verificatie)code|code de (?:vérification|sécurité)",
    "código de (?:verifica|segur)|codice di (?:verifica|sicurezza)|kod weryfikacyjny|ověřovací kód",
    "код (?:подтверждения|підтвердження)|doğrulama kodu|verifieringskod|engångskod|engangskode",
    "bekræftelseskode|bekreftelseskode|vahvistuskoodi|kode verifikasi|mã xác (?:minh|thực|nhận)",
    "رمز التحقق|सत्यापन कोड|验证码|驗證碼|(?:確認|認証)コード|인증 ?(?:번호|코드)",
    "\\d digit code|(?:seed|recovery) phrase|\\bmnemonic\\b|\\bsecret\\b|security answer",
    "(?:private|api|access) ?key|(?:access|api|auth) ?token",
    "api (?:schlüssel|sleutel|ключ|anahtar|nyckel|nøgle|nøkkel|avain|klíč|密钥|金鑰|キー|키)|api(?:密钥|金鑰|キー)",
    "(?:clé|clave|chave|chiave|klucz|ключ|kunci|khóa|مفتاح) (?:de |d |da )?api",
    "\\b(?:cvv|cvc|csc|cvn|ccv)\\b|card ?(?:number|num\\b|no\\b|code|verification|expir)",
    "\\bcc ?(?:number|num|no|exp)\\b|(?:credit|debit) ?card(?: \\d)?$|kartennummer|numéro de carte",
  ].join("|"),
);

/** Labels that mention a secret on a field that holds none: "Search passwords", "Password hint". */
const ABOUT_SECRETS = /^(?:search|filter)\b|\b(?:hint|length|name|policy|method|type)$/;

/** In small letters the word is also a verb and a marker, as in "Pin title" and "Map pin". */
const SMALL_PIN =
  /(?<!\b(?:map|location|drop|marker|gpio|board|output|a|this|to) )\bm?pin(?: (?:\d+|number|input|field|digit|box|entry|again|confirm\w*|repeat|new|old|value|required|optional|eingeben))*$/;
const CAPITAL_PIN = /\b[Mm]?PIN\b/;
/** In India, a postal code, unless the label says what it opens. */
const POSTAL_PIN = /^(?!.*(?:card|carte|karte|\bsim\b|bank|secur|secret)).*\bpin ?code/;

export function mentionsSecret(hint: string | null | undefined): boolean {
  if (!hint) return false;
  const spaced = hint
    .trimStart()
    .slice(0, MAX_HINT)
    .replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, "$1$3 $2$4")
    .replace(/[^\p{L}\p{M}\d]+/gu, " ")
    .trim();
  const words = spaced.toLowerCase();
  const isPin =
    SMALL_PIN.test(words) ||
    (CAPITAL_PIN.test(spaced) && spaced !== spaced.toUpperCase() && !POSTAL_PIN.test(words));
  return (isPin || SECRET_WORDS.test(words)) && !ABOUT_SECRETS.test(words);
}
