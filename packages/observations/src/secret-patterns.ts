// Patterns for secrets with a recognisable format or context. Repetition is bounded to keep matching fast.

interface SecretPattern {
  /** Cheap to look for, in any letter case, and present wherever `pattern` matches. */
  hint: RegExp;
  /** Captures what leads up to the secret, and then the secret. */
  pattern: RegExp;
}

/** Matches up to the END line, or to the end of the body if the log truncated it. */
const PRIVATE_KEY_PATTERN: SecretPattern = {
  hint: /PRIVATE KEY/,
  pattern:
    /()(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,20000}-----END [A-Z ]{0,40}-----|(?:(?:\s|\\[rn]){1,80}[\w+/=]{16,}){0,500}))/g,
};

const VENDOR_TOKENS = [
  /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /LTAI[A-Za-z\d]{12,}/,
  /AIza[\w-]{35}/,
  /ya29\.[\w-]{20,}/,
  /gh[pousr]_[A-Za-z\d]{20,}/,
  /github_pat_\w{20,}/,
  /glpat-[\w-]{20,}/,
  /glsa_\w{20,}/,
  /xox[abeprs]-[\w-]{10,}/,
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/,
  /sk-(?:(?:ant|proj|svcacct)-[\w-]{20,}|[A-Za-z\d]{20,})/,
  /hvs\.[\w-]{20,}/,
  /npm_[A-Za-z\d]{36}/,
  /xapp-\d-[\w-]{20,}/,
  /SG\.[\w-]{20,}\.[\w-]{20,}/,
];

export const SECRET_PATTERNS: SecretPattern[] = [
  PRIVATE_KEY_PATTERN,
  {
    // A password may hold `@` or `/` unescaped. A port followed by a path, as in an image with a digest, is none.
    hint: /@/,
    pattern:
      /(:\/\/[^\s:/@["]{0,200}:)(?!\d{1,5}[/?#,'])((?:(?!:\/\/)[^\s"]){1,2048}?)(?=@(?![\w!#$%^*.+~/-]{0,64}@))/g,
  },
  // A token in the place of the user, as in a Sentry DSN or a git remote
  { hint: /@/, pattern: /(https?:\/\/)([\w-]{24,256})(?=@)/g },
  // Go's MySQL driver
  { hint: /@(?:tcp|unix)/, pattern: /((?<![^\s"'=(])[\w.-]{1,64}:)(?!\/\/)([^\s"]{1,128}?)(?=@(?:tcp[46]?|unix)\()/g },
  { hint: /jdbc:/, pattern: /(jdbc:oracle:\w{1,8}:\w{1,64}\/)([^\s@]{1,128})(?=@)/g },
  // As a person says it in a chat. A word with no digit or sign in it is more likely "missing" or "wrong".
  {
    hint: /client[ _-]?secret|密[码钥]/,
    pattern:
      /((?:client[ _-]?secret(?: is | ?[是为] ?| )|密[码钥] ?[是为] ?))((?=[!-~]{0,64}[\d_@#$%-])[!#-&*+\--Z^-~]{6,256})/gi,
  },
  { hint: /bearer /, pattern: /(\bbearer )((?=[\w.~+/-]{0,64}\d)[\w.~+/-]{12,}=*)/gi },
  {
    hint: /sig=|signature=|key=/,
    pattern: /([?&](?:sig|(?:x-amz-|x-goog-)?signature|key)=)([\w%+/=-]{16,}|(?<!key=)[\w%+/=-]{8,})/gi,
  },
  {
    // A login as a pair or as two arguments, as in `auth=('app', 'x')` and `NetworkCredential("app", "x")`.
    hint: /auth|cred|login/,
    pattern:
      /((?:auth|authentication|credentials?|login)(?: ?= ?)?\(["'][^"'\n]{0,100}["'], {0,8}["'])([^"'\n]{1,256})(?=["'][)\],])/gi,
  },
  {
    // The address of a chat's or a pager's webhook is its credential: the path from its first long, random part.
    hint: /hook|\/bot\d|\/integration\/|hc-ping/,
    pattern:
      /((?:hooks\.slack\.com\/\w{1,12}|hc-ping\.com|\/(?:(?:incoming|web)?hook(?:s|b2)?|integration)(?:\/(?:group|v\d|catch|incoming))?)\/|\/bot(?=\d{5,12}:))((?=[\w/@:-]{0,40}(?:\d[a-z]{0,3}\d|[a-z][A-Z\d]|[A-Z]{4}))(?=[\w/@:-]{0,200}?[A-Za-z\d_]{12})[\w/@:-]{16,400}|(?<=group\/|v2\/hook\/)[\w-]{16,400}|(?<=v2\/hook\/)[\w-]{8,15})/g,
  },
  // Base64 has capitals or digits inside it, unlike the words that follow "basic" in a sentence.
  {
    hint: /basic /,
    pattern: /(\bBasic )((?=[\w+/]{1,64}[A-Z\d])(?=[\w+/]{0,64}[a-z])[A-Za-z\d+/]{12,}={0,2})(?![\w-])/g,
  },
  { hint: /mysql|mariadb/, pattern: /(\b(?:mysql|mariadb)(?:dump|admin)? (?:[^\n|;]{0,200}? )?-p["']?)([^\s"']+)/g },
  {
    // As people write it in a chat. An error's next word, as in `password is required`, has no digit or symbol.
    hint: /(?:password|secret|token) is /,
    pattern: /((?:password|secret|token) is ["'`]?)((?=[^\s"'`]{0,64}[\d!@#%^&*+=_])[^\s"'`]{6,256}(?<![,;]))/gi,
  },
  { hint: /redis-cli/, pattern: /(\bredis-cli (?:[^\n|;]{0,200}? )?-a ["']?)([^\s"']+)/g },
  { hint: /sshpass| login /, pattern: /(\b(?:sshpass|docker login) (?:[^\n|;]{0,200}? )??-p ?["']?)([^\s"']+)/g },
  { hint: /curl /, pattern: /(\bcurl (?:[^\n|;]{0,200}? )?(?:-u|--user)[ =]?["']?[^\s:]{1,64}:)([^\s"']+)/g },
  {
    hint: /identified by|password '/,
    pattern: /(\b(?:IDENTIFIED BY|identified by|PASSWORD|with password) ')([^'\n]{1,256})(?=')/g,
  },
  {
    hint: /eyJ|AKIA|ASIA|LTAI|AIza|ya29|gh[pousr]_|_pat_|glpat|glsa_|xox|k_live|k_test|sk-|hvs\.|npm_|xapp-|SG\./,
    pattern: new RegExp(String.raw`()(?<![\w-])(${VENDOR_TOKENS.map(({ source }) => source).join('|')})`, 'g'),
  },
].map(({ hint, pattern }) => ({ hint: new RegExp(hint, 'i'), pattern }));
