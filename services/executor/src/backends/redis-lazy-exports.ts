// Loaded on first use. In the bundle, `import()` of a CommonJS library has no named exports, so they pass through here.
export { createClient, ErrorReply, RESP_TYPES } from '@redis/client';
