# A Taskwright workspace. Commit everything here; .taskwright/ is local, and ignores itself.
format: 1
