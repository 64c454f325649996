//! The words that label or announce a secret, in the languages that the default policy knows.
//!
//! Each list is in lower case, with `|` between its terms.

use std::sync::OnceLock;

use aho_corasick::AhoCorasick;

use crate::sanitize::rewrite::{head, tail};

/// Longer names come first, because the first that matches is taken.
pub const PASSWORD: &str = "password|passwd|passphrase|passcode|pass phrase|pass|pswd|psw|pword|pwd\
    |pw|psk";

pub const FOREIGN_PASSWORD: &str = "passwort|kennwort|mot de passe|phrase secrète|mdp|contraseña\
    |contrasena|clave|senha|palavra-passe|wachtwoord|parola d'ordine|parola d’ordine|parola\
    |hasło|haslo|пароль|şifre|sifre|lösenord|adgangskode|kodeord|passord|salasana|heslo|kata sandi|sandi|mật khẩu|كلمة المرور|كلمة السر\
    |كلمة مرور|पासवर्ड|密码|密碼|口令|パスワード|パスフレーズ|暗証番号|비밀번호|비밀 번호|패스워드|암호";

pub const KEY: &str = "secret|token|apikey|accesskey|authkey|key|auth|credential|cred|api|jwt|_pat\
    |login|salt|license|licence|sessionid|sessid";

pub const FOREIGN_KEY: &str = "schlüssel|geheim|clé|clef|jeton|clave|llave|secreto|chave|segredo\
    |sleutel|chiave|segreto|klucz|sekret|ключ|токен|секрет|anahtar|belirte|nyckel|hemlighet|nøgle\
    |hemmelighed|nøkkel|hemmelighet|avain|salaisuus|pääsymerkki|klíč|tajemství|kunci|rahasia|khóa\
    |khoá|mã thông báo|مفتاح|رمز|कुंजी|टोकन|密钥|秘钥|密鑰|金鑰|令牌|權杖|凭证|キー|鍵|トークン\
    |シークレット|키|토큰|시크릿";

/// What stands for "is" between a label and its value.
pub const COPULAS: &str = " is| was| ist| lautet| est| es| é| è| to| jest| är| er| on| je| adalah\
    | là| هي| هو| -| —|是|为|為|は|는|은";

/// Words that make a "key" or "token" a credential.
pub const QUALIFIERS: &str = "api access account admin app application auth bearer bot client \
    consumer deploy encryption id license master oauth preshared private refresh secret security \
    service session shared signing storage subscription";

/// After a secret's name, these name something about it: `token_url`, "Password hint".
pub const ATTRIBUTES: &str = "id ids name names file filename path dir url uri endpoint host type \
    kind length len size count hint policy hash hasher hashers digest checksum fingerprint sha \
    commit algorithm alg method encryption format pattern regex prefix header field label version \
    expires expiry expiration changed created updated used arn ref address code index class";

/// A value under one of these labels identifies something, and grants nothing.
pub const IDENTIFIERS: &str = "id ids uuid guid commit commits parent tree revision rev sha hash \
    digest checksum md fingerprint thumbprint etag version build public publishable rsa ed ecdsa \
    address";

pub static PASSWORDS: Terms = Terms::new(&[PASSWORD, FOREIGN_PASSWORD]);

/// Names that are a credential's by themselves.
pub static TOKENS: Terms =
    Terms::new(&["secret|token|apikey|credential|recovery code|backup code"]);

/// Names that may be a credential's.
pub static KEYS: Terms = Terms::new(&["key", FOREIGN_KEY]);

pub static ACCESS: Terms = Terms::new(&[
    "api|acces|accès|acesso|dostęp|доступ|přístup|akses|truy cập|وصول|secr|segr|priv",
]);

pub static PUBLIC: Terms = Terms::new(&[
    "public|publishable|öffentlich|publique|públic|pubblic|openba|publiek|открыт|публичн|відкрит\
    |публічн|genel|offentlig|publik|julkinen|veřejn|công khai|العام|सार्वजनिक|公开|公開|공개",
]);

pub static BARCODES: Terms = Terms::new(&[
    "ean|gtin|upc|jan|itf|isbn|barcode|bar code|strichcode|code-barres|código de barras\
    |codice a barre|streepjescode|kod kreskowy|штрихкод|штрих-код|barkod|streckkod|stregkode\
    |strekkode|viivakoodi|čárový kód|kode batang|mã vạch|باركود|बारकोड|条形码|条码|條碼|バーコード\
    |janコード|바코드",
]);

/// A page says this only of a secret.
pub static LAST_CHANCES: Terms = Terms::new(&[
    "be shown again|be displayed again|be visible again|be viewed again|be shown to you again\
    |see it again|see this again|see them again|view it again|show it again|shown only once\
    |only shown once|only be shown once|displayed only once|only displayed once\
    |only be displayed once|copy it now|like a password",
]);

/// With a secret's name nearby, these say that the page is showing one.
pub static ANNOUNCEMENTS: Terms = Terms::new(&[
    "your new|here is your|here's your|here’s your|here are your|make sure to copy|make sure you\
    |be sure to|copy it|copy this|copy your|copy the following|copy and s|save it|save this\
    |save your|save these|store it|store this|store your|keep it|keep this|keep your|safe place\
    |somewhere safe|secure place|secure location|safe location|not share|n't share|n’t share\
    |never share|t be able to|the only time|the last time|only once|it again|it later|be shown\
    |be displayed|be retrieved|been generated|was generated|been created|successfully created\
    |created successfully|successfully generated|generated successfully|key created|token created\
    |key generated|token generated",
    // German, Dutch
    "kopieren sie|kopiere |speichern sie|bewahre|nicht mehr|nicht erneut|nicht wieder|nur einmal\
    |nicht noch einmal|ihr neue|dein neue|kopieer|bewaar|niet meer|niet opnieuw|uw nieuwe|je nieuwe",
    // French, Spanish, Portuguese, Italian
    "copiez|conservez|enregistrez|ne sera plus|ne pourrez plus|une seule fois|votre nouv|cópi\
    |copie |copie-|guárd|guarde |guarde-|no se volverá|no podrá|una sola vez|su nuev|tu nuev\
    |não será|não poderá|seu novo|sua nova|copial|conserval|salval|non sarà|non verrà|non potrai\
    |una sola volta|tuo nuovo|tua nuova",
    // Polish, Czech, Russian, Ukrainian
    "skopiuj|zapisz go|nie będzie|tylko raz|twój nowy|zkopírujte|uložte|nebude|pouze jednou\
    |váš nový|скопируйте|сохраните|не будет|один раз|ваш новый|скопіюйте|збережіть|не буде\
    |ваш новий",
    // Swedish, Danish, Norwegian, Finnish, Turkish
    "kopiera de|spara de|visas igen|visas inte|din nya|kopier de|kopiér de|gem de|lagre de\
    |vist igen|vises igen|vises igjen|vist igjen|din nye|dit nye|ditt nye|kopioi se|tallenna se\
    |ei näytetä|vain kerran|kopyalayın|saklayın|gösterilmeyece|bir daha",
    // Indonesian, Vietnamese, Arabic, Hindi
    "salin sekarang|simpan di|tidak akan|hanya sekali|hãy sao chép|hãy lưu|sẽ không|một lần|انسخ\
    |احفظ|مرة أخرى|مرة واحدة|कॉपी कर लें|अभी कॉपी|दोबारा|फिर से नहीं",
    // Chinese, Japanese, Korean
    "请复制|請複製|立即复制|立即複製|妥善保|不会再|不會再|不再显示|不再顯示|无法再|無法再|显示一次\
    |顯示一次|コピーして|保存して|保管して|二度と|再表示|表示されません|一度だけ|복사하세요\
    |복사하십시오|복사해|보관하|다시 표시|다시 볼 수|한 번만",
]);

/// Lists to search a short text for. The text must be in lower case.
pub struct Terms {
    lists: &'static [&'static str],
    automaton: OnceLock<AhoCorasick>,
}

impl Terms {
    const fn new(lists: &'static [&'static str]) -> Self {
        Self { lists, automaton: OnceLock::new() }
    }

    /// Whether a term occurs anywhere, even inside a word.
    pub fn occur_in(&self, text: &str) -> bool {
        self.automaton().is_match(text)
    }

    /// Whether a term is one of the text's words. A long term may also end a compound or take an
    /// ending, and scripts without capitals may not part their words at all.
    pub fn name(&self, text: &str) -> bool {
        self.automaton().find_overlapping_iter(text).any(|found| {
            let before = head(text, found.start()).chars().rev();
            let before = before.take_while(|c| c.is_lowercase()).count();
            let after = tail(text, found.end());
            let ending = after.chars().take_while(|c| c.is_lowercase()).count();
            match found.len() {
                _ if !tail(text, found.start()).starts_with(char::is_lowercase) => true,
                ..5 => before == 0 && ending == usize::from(after.starts_with('s')),
                _ => ending <= 3,
            }
        })
    }

    #[expect(clippy::expect_used, reason = "the lists are fixed, and the tests build each")]
    fn automaton(&self) -> &AhoCorasick {
        self.automaton.get_or_init(|| {
            let terms = self.lists.iter().flat_map(|list| list.split('|'));
            AhoCorasick::new(terms).expect("the terms fit an automaton")
        })
    }
}
