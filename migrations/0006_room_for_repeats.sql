-- A repeat rewrites its alert's row. With room on the same page no index changes, and it costs a quarter as much.
ALTER TABLE alerts SET (fillfactor = 60);
