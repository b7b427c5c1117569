description: >
  The five relations of section 4 of Eggleston and O'Connor (2022), "Cross-Dialect Social Media
  Dependency Parsing for Social Scientific Entity Attribute Analysis". A description that starts
  "Paper" gives the pattern's place among that relation's paths, as docs/relations.md lists them.
include:
  - tweetie/is_a.yaml
  - tweetie/has_a.yaml
  - tweetie/as_agent.yaml
  - tweetie/as_patient.yaml
  - tweetie/as_conjunct.yaml
