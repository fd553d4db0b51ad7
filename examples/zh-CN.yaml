# Reports and notifications in Chinese.
language: zh-CN
