// Loaded on first use. In the bundle, `import()` of a CommonJS library has no named exports, so they pass through here.
export { HttpProxyAgent } from 'http-proxy-agent';
export { HttpsProxyAgent } from 'https-proxy-agent';
