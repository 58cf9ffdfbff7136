icebreaker_add_folder(
  SOURCES brain_breeder.cpp campaign.cpp chain_breeder.cpp network_tuning.cpp optimiser.cpp spsa.cpp
    trait_breeder.cpp tuning_folder.cpp
  USES ladder learning)
