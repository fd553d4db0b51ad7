/** The request for every alert that an Alertmanager holds. In a storm the list is far larger than other responses. */
export const ALERTMANAGER_ALERTS_REQUEST = {
  path: '/api/v2/alerts',
  timeoutMs: 10_000,
  maxBytes: 256 * 2 ** 20,
  followRedirects: true,
};
