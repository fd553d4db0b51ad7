export { PAM_HOSTS, type Pam, startPam } from './pam/index.ts';
export { createTestBackend, SECRET } from './test-backend.ts';
