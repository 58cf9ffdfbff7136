icebreaker_add_folder(HOT
  SOURCES environments.cpp episode.cpp episode_options.cpp picture.cpp seed_trial.cpp snapshot.cpp thread_pool.cpp
  USES jvm
  LIBRARIES Threads::Threads)
