/** Makes `sslmode` mean what it means to psql: `require` encrypts, and `sslrootcert` or `verify-full` also verifies. */
export function toConnectionString(url: string): string {
  const hasLibpqMode = /[?&]sslmode=(?:prefer|require|verify-ca)(?:&|$)/.test(url);
  return hasLibpqMode && !url.includes('uselibpqcompat=') ? `${url}&uselibpqcompat=true` : url;
}
