// Parameters for the tests that run the shipped pam-deploy procedure.
export const NO_PAUSES = {
  step_interval_sec: 0,
  first_poll_delay_sec: 0,
  per_ip_step_interval_sec: 0,
  per_ip_interval_sec: 0,
};

export const PAM_PARAMS = {
  HOME_BASE_URL: 'https://pam.home.example.com',
  CLIENT_ID: 'client-7',
  CLIENT_SECRET: 'planted-s3cret-value',
  AIRPORT_CODE: 'HET',
  APP_NAME: 'PAM',
  MODULE_NAME: 'Node',
  VERSION_NUMBER: '2.0.5',
  ZIP_FILE_PATH: '/packages/pam-2.0.5.zip',
  ...NO_PAUSES,
};
