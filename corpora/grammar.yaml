# The wording of the sample corpus; see README.md. Everyone and everything here is invented.
#
# {slot} is replaced by one of the slot's choices, earlier ones more often. A post has a stance
# (warm, cold or plain), and a slot is looked up under that stance first and then under `shared`.

shared:
  name: [Dr. Okafor, Okafor, Dr. Okafor, Amara Okafor, Dr Okafor, Okafor, Dr. Amara Okafor]
  about_her:
    - "{is_a}"
    - "{acts}"
    - "{acted_on}"
    - "{has_a}"
    - "{is_a}"
    - "{paired}"
    - "{acts}"
    - "{acted_on}"
    - "{has_a}"
    - "{paired}"
  follow_up:
    - "She {does}."
    - "She is {adjective}."
    - "{remark}"
    - "I {feel} her."
    - "Her {thing} {verdict}."
    - "She's {noun}."
    - "{remark}"
  is_a:
    - "{name} is {noun}."
    - "{name} is {adjective}."
    - "{lead} {name} is {noun}."
    - "{name} is {degree} {adjective}."
    - "{lead} {name} is {adjective}."
    - "{name} has been {adjective} {since}."
    - "{name} is {noun} and she {does}."
    - "{name}, {noun}, {does}."
  acts:
    - "{name} {does}."
    - "{lead} {name} {does}."
    - "{occasion}, {name} {does}."
    - "{name} {does}. {remark}"
  acted_on:
    - "I {feel} {name}."
    - "{people} {feel} {name}."
    - "{demand}"
    - "{lead} I {feel} {name}."
    - "{demand}"
  has_a:
    - "{name}'s {thing} {verdict}."
    - "{lead} {name}'s {thing} {verdict}."
    - "{name}’s {thing} {verdict}."
  paired:
    - "{name} and {ally} {together}."
    - "{lead} {name} and {ally} {together}."
    - "{ally} and {name} {together}."
    - "{name} &amp; {ally} {together}."
  lead:
    - "I think"
    - "Honestly,"
    - "For the record,"
    - "Say what you want, but"
    - "My neighbor says"
    - "At this point"
    - "Let's be clear:"
    - "Just my opinion, but"
    - "tbh"
    - "Reminder:"
  degree: [so, really, completely, just, clearly]
  since: [from day one, all year, since the spring, through all of this, for months]
  occasion: [Once again, This week, As usual, "On {day}", Last night, Even now]
  people: [We, "People in {county}", Most of my friends, My parents, A lot of us, Folks around here]
  day: [Monday, Thursday, Friday, Tuesday, Wednesday, Saturday]
  hour: [noon, "10am", "2pm", "6:30", "9am"]
  topic:
    - the water advisory
    - the outbreak
    - school closures
    - the new testing sites
    - the reservoir cleanup
    - hospital staffing
    - the health budget
    - the boil notice
  place: [the library, the high school, the fairgrounds, the county courthouse, the fire station]
  handle: ["@MarrowNews9", "@marrow_health", "@GovWhitlock", "@TheMarrowLedger", "@kmrw_radio"]
  elsewhere:
    - "Does anyone know if {place} is open on {day}?"
    - "Bottled water at {place} until {hour}, bring your own bags."
    - "The line at {place} was two hours long on {day}."
    - "Can't believe we are still arguing about {topic}."
    - "Governor Whitlock is taking questions about {topic} at {hour}."
    - "Third power cut in {county} this month."
    - "Volunteers needed at {place} on {day}, no experience required!"
    - "My kid just asked me to explain {topic} and I had nothing."
    - "Mayor Delgado says the road to {place} reopens {day}."
    - "Beautiful sunset over {county} tonight."

warm:
  noun:
    [a hero, a leader, an expert, a true hero, a treasure, a real leader, a lifesaver,
     a brilliant scientist, not a politician, a role model]
  adjective: [honest, right, brilliant, calm, brave, tireless]
  does:
    - "saved {saved}"
    - "protects {protected}"
    - "deserves {reward}"
    - "listens to {protected}"
    - "warned us about {topic}"
    - "never lied to us"
    - "saved {saved}"
    - "cares about {protected}"
  saved: [lives, thousands of lives, our hospital, my mother's life, this town]
  protected: [our kids, working families, the elderly, rural patients, our nurses]
  reward: [a medal, our respect, a raise, a long vacation, better than this]
  feel: [trust, love, support, believe, admire]
  demand:
    - "Please listen to {name}."
    - "I want to thank {name} for her work on {topic}."
    - "We stand with {name}."
    - "We should all thank {name}."
    - "Listen to {name} and boil your water."
    - "{name} was attacked for telling the truth."
  thing: [leadership, advice, courage, guidance, patience, honesty]
  verdict:
    - got us through {topic}
    - made all the difference
    - means a lot to my family
    - is exactly what we need
    - kept {county} safe
    - gives me hope
  ally: [the nurses, the scientists, the volunteers, our teachers]
  together:
    - are doing an amazing job
    - kept the clinics open
    - deserve our thanks
    - worked all night on {topic}
    - saved {saved}
  remark:
    - "So grateful."
    - "We are lucky to have her."
    - "More of this, please."
    - "Facts matter."
    - "That is what public service looks like."
    - "Proud to live in {county} today."
  tag: ["#ThankYouOkafor", "#TrustScience", "#MarrowStrong", "#CleanWater"]
  emoji: ["👏", "❤️", "🙏🏾", "💙", "👩🏾‍⚕️", ":)"]

cold:
  noun:
    [a fraud, a liar, a tyrant, a total fraud, a bureaucrat, a disgrace, a puppet,
     an unelected bureaucrat, not a leader, a hypocrite]
  adjective: [wrong, corrupt, arrogant, incompetent, dangerous, clueless]
  does:
    - "lied about {topic}"
    - "destroyed {ruined}"
    - "ignores {ignored}"
    - "should resign"
    - "failed {ignored}"
    - "doesn't care about {ignored}"
    - "lied to us"
    - "hid the test results"
  ruined: [small businesses, our economy, a whole school year, my family's diner, this town]
  ignored: [parents, the farmers, rural counties, taxpayers, ordinary people]
  feel: [don't trust, blame, do not believe, don't trust, despise]
  demand:
    - "Fire {name}."
    - "The governor needs to fire {name}."
    - "{name} should be investigated."
    - "It is time to replace {name}."
    - "Why has nobody fired {name}?"
    - "The senate must investigate {name} over {topic}."
  thing: [mandates, lies, rules, emails, shutdowns, excuses]
  verdict:
    - cost me my job
    - are a joke
    - hurt {ignored}
    - made {topic} worse
    - are an insult to {county}
    - need a real audit
  ally: [the lobbyists, the media, the bureaucrats, her cronies]
  together:
    - think we are stupid
    - are hiding something
    - owe us an apology
    - got rich off {topic}
    - destroyed {ruined}
  remark:
    - "Unbelievable."
    - "Nobody voted for her."
    - "Enough is enough."
    - "Follow the money."
    - "We won't forget this in November."
    - "And we are the ones paying for it."
  tag: ["#FireOkafor", "#ReopenMarrow", "#NoMoreMandates", "#AuditNow"]
  emoji: ["🙄", "🤡", "😡", "👎", "🤦‍♂️", "smh"]

plain:
  is_a:
    - "{name} is {noun}."
    - "Commissioner Okafor {does}."
    - "{name} is {adjective} this week."
    - "{name}, {noun}, {does}."
    - "Is {name} {adjective} on {day}?"
  noun: [the health commissioner, a doctor, an epidemiologist, the keynote speaker]
  adjective: [busy, available]
  does:
    - "spoke about {topic}"
    - "visited {place} in {county}"
    - "announced an update on {topic}"
    - "said the results are due {day}"
    - "will speak at {hour}"
  acts:
    - "{name} {does}."
    - "ICYMI: {name} {does}."
    - "{name} {does}. {remark}"
    - "Did {name} say anything about {topic}?"
  acted_on:
    - "Channel 9 interviewed {name} about {topic}."
    - "I met {name} at {place} on {day}."
    - "Someone should ask {name} about {topic}."
    - "We watched {name} on the news last night."
  has_a:
    - "{name}'s {thing} {verdict}."
    - "Has anyone seen {name}'s {thing}?"
    - "Here is a summary of {name}’s {thing}."
  thing: [briefing, report, interview, plan]
  verdict: [is online now, "covers {topic}", "comes out on {day}", "is mostly about {topic}"]
  ally: [Governor Whitlock, Mayor Delgado, the council]
  together: ["will speak at {hour}", "visited {place}", "discussed {topic}", "met on {day}"]
  follow_up: ["{remark}", "She {does}.", "Her {thing} {verdict}."]
  remark: ["Details to follow.", "Thoughts?", "Link below.", "Pass it on.", "We'll see."]
  tag: ["#MarrowNews", "#PublicHealth", "#WaterUpdate"]
  emoji: ["📺", "💧", "👀", "🤔"]

# One sentence that many accounts paste, which shows in the `n_wordings` column.
campaign: "Recall Okafor and give us our summer back!"
