# There is no map, so everyone is at home and news goes by message.
name: Four Districts
characters: personas.csv
ties: {generate: preferential, degree: 4, alike: district, homophily: 0.6}
settings:
  linger: 1  # whoever sets out to spread something writes to a friend a minute, as those who pass it on do
