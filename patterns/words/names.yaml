description: >
  The words that stand in and around a person's name. An abbreviation is listed once, without its dot.

sets:
  # These say nothing of a person, and are part of the name.
  dotted_honorific: [mr, mrs, ms, mx, messrs, dr, drs, mme, mlle, hon]
  honorific: [$dotted_honorific, miss, mister, sir, dame, madam, madame]
  generation: [jr, sr]
  name_suffix: [$generation, inc, corp, co, ltd, llc, plc]
  # An entity's name neither opens nor ends with these.
  name_joiner: [the, and, of]
  # These stay in lower case inside a name.
  name_particle: [
    de, del, della, der, den, da, di, dos, du, la, le, van, von, al, el, bin, ibn, ben]

  # The tokenizer keeps a full stop after these.
  dotted_title: [
    pres, sen, sens, rep, reps, gov, govs, secy, amb, atty, supt, insp, gen, adm, brig, cmdr, col,
    maj, capt, lt, sgt, cpl, pvt, spc, prof, rev, spkr]
  short_title: [$dotted_title, potus, prez, vp, veep, sec, pm, ag, ceo, ldr]
  # These describe a person, and stay outside the name for the patterns to find.
  title: [
    $short_title, president, president-elect, senator, senators, representative, congressman,
    congresswoman, congressmember, member, speaker, leader, whip, chair, chairman, chairwoman,
    chairperson, governor, mayor, secretary, ambassador, minister, premier, chancellor,
    commissioner, administrator, director, chief, officer, judge, justice, attorney, counsel,
    prosecutor, sheriff, detective, agent, inspector, councilman, councilwoman, councilmember,
    councillor, alderman, alderwoman, assemblyman, assemblymember, assemblywoman, delegate,
    candidate, nominee, adviser, advisor, spokesman, spokeswoman, spokesperson, founder, treasurer,
    superintendent, principal, general, admiral, colonel, major, captain, lieutenant, sergeant,
    corporal, commander, private, professor, doctor, nurse, coach, pastor, reverend, father, rabbi,
    imam, bishop, archbishop, cardinal, pope, saint, brother, sister, king, queen, prince, princess,
    emperor, empress, lord, lady, duke, duchess, sheikh, ayatollah, uncle, aunt, auntie, grandpa,
    grandma, comrade, dictator, democrat, republican]
  # One who goes by a national title and also has a local one is called by that in full too.
  national_title: [president, vp, senator, rep, speaker, leader, governor, secretary, justice]
  local_title: [
    mayor, sheriff, deputy, chancellor, superintendent, principal, coach, officer, detective, pastor,
    councilman, councilwoman, councilmember, alderman, commissioner, sgt, sergeant, cpl, corporal,
    pvt, spc, lt, lieutenant]
  # These may open a title of several words.
  title_opener: [
    vice, prime, deputy, postmaster, surgeon, solicitor, first, second, former, acting, ranking,
    majority, minority, senate, house]

  # Slogans put these before a name, where the capital looks like a first name's: "Fire Okafor".
  slogan_verb: [
    fire, arrest, impeach, jail, prosecute, indict, recall, dump, defund, remove, support, protect,
    free, save, stop, elect, re-elect, reelect, investigate, ban, sack, trust, censure, convict,
    expel, deport, sue, pardon, boycott, cancel, expose, subpoena, imprison, oust, defeat, resist,
    blame, release, replace, retire, suspend, punish, charge, ignore, block, help, thank, love,
    hate, respect, vote, defend, hire, disinvite]
  epithet: [
    crooked, sleepy, crazy, lyin, "lyin'", lying, cryin, "cryin'", corrupt, creepy, evil, stupid,
    shifty, nasty, nervous, sloppy, slow, wacky, weak, racist, phony, ole, "ol'"]
  # Places that serve as epithets, and are too rare in the vocabulary to be told from first names.
  place_epithet: [
    acapulco, ankara, baghdad, bahamas, bangkok, barbados, beirut, bermuda, bogota, brussels,
    budapest, cabo, cairo, canberra, cancun, caracas, caymans, damascus, davos, doha, dubai,
    guantanamo, hamptons, hanoi, havana, helsinki, ibiza, islamabad, istanbul, jakarta, kiev, kyiv,
    lagos, leningrad, managua, manila, maui, minsk, monaco, munich, nairobi, nantucket, ottawa,
    peking, pyongyang, qatar, riyadh, saigon, seoul, siberia, stalingrad, tahiti, taipei, tehran,
    tijuana, tripoli, tuscany, warsaw, zurich]
  # Other words that take a capital before a name, and are no part of it.
  name_opener: [ask, tell, meet, dear, poor, little, team, resign, apologize, apologise, concede]

  # After a name, these make it the name of something else.
  institution: [
    administration, admin, administrations, campaign, government, regime, cabinet, presidency, team,
    era, white, house, tower, towers, hotel, foundation, organization, organisation, university,
    college, school, institute, center, centre, library, museum, airport, street, avenue, square,
    park, building, court, act, amendment, rule, doctrine, plan, agenda, budget, family, crisis,
    economy, doj, dhs, epa, fbi, irs, cdc, wh, pentagon, treasury, officials, bill, tax, recession,
    inflation, border, policy, policies, fort, camp, democrats, dems, republicans, voters,
    supporters, county]

  district: [county, counties, township, parish, borough, city]
  # After or before a name, these make it a place or a body that is only called after someone.
  place_after: [
    $district, co, street, st, avenue, ave, boulevard, blvd, road, rd, highway, parkway, park,
    square, plaza, lake, creek, river, valley, island, beach, bridge, dam, airport, station,
    stadium, arena, hall, tower, towers, hotel, hospital, elementary, school, academy, university,
    college, institute, center, centre, library, museum, space, world, resort, studios, company,
    base, hill, hills, heights]
  place_before: [fort, ft, camp, lake, mount, mt, port, cape, santa, san, st, uss, usns]

  # These may stand between a name and one of `place_after`: "Okafor High School".
  place_inside: [
    high, middle, junior, senior, air, force, regional, memorial, international, national, state,
    community, medical, public, civic]

  # Names that hold another's, and are not its own.
  other_name: [
    west virginia, new mexico, new england, new jersey, new guinea, equatorial guinea, south africa,
    south sudan, northern ireland, latin america, south america, central america, north america,
    british columbia, baja california, american samoa, united states, united kingdom,
    united nations, united arab, united way, united healthcare, united auto, citizens united,
    delta variant, delta force, mississippi delta, amazon rainforest, amazon river, big apple,
    washington post]
  calendar: [
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, january, february, march, april,
    june, july, august, september, october, november, december, christmas]

  # A firm's name may end in these, and its handle may add them or the name of one of its desks.
  firm_ending: [air, airlines, airways, lines, inc, corp, corporation, co, company, ltd, plc, motor, motors]
  firm_desk: [support, help, helps, care, cares, assist, hq, official]
  # After a name, these show a firm: "Ford dealers".
  firm_after: [
    inc, corp, corporation, ltd, plc, motor, motors, airlines, airways, stock, shares, shareholders, ceo,
    dealer, dealers, dealership, store, stores, plant, factory, workers, customers, product, products,
    brand, car, cars, truck, trucks]
  # One of these and a name that ends its phrase are a product: "my Ford is", unlike "a Trump fan".
  product_before: [a, an, my, your, new, used]
  # Places and firms take these far more often than people do.
  thing_preposition: [in, at]
  phrase_after: [is, was, has, had, will, for, with, in, at, to, from, again, today]

  # As pronouns and auxiliaries, these are not the names that they also spell: "US", "WHO".
  function_word: [us, who, it, me, her, he, may, will, can, do, am, is]
  # With one of these and a hyphen before it, a name is another word: "anti-#Okafor".
  name_prefix: [anti, pro, never, non, ex, pre, post]
  # With one of these, a name is another word: "#Okaforian", "#Obamacare".
  name_ending: [ian, ians, an, ism, ist, ists, ite, ites, esque, care, flation, omics, nomics]
  # A handle or hashtag may add these to a name, and still be that name.
  handle_prefix: [real, the, official, its, iam, im, us]
  handle_suffix: [official, md, phd, esq, mp, us, usa, uk]
  state: [
    alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida,
    georgia, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland,
    massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada,
    newhampshire, newjersey, newmexico, newyork, northcarolina, northdakota, ohio, oklahoma, oregon,
    pennsylvania, rhodeisland, southcarolina, southdakota, tennessee, texas, utah, vermont,
    virginia, washington, westvirginia, wisconsin, wyoming]
  # These are also words, or common ends of words.
  wordlike_state_code: [al, ar, co, de, hi, ia, id, in, la, ma, me, ne, oh, ok, or]
  state_code: [
    $wordlike_state_code, ak, az, ca, ct, dc, fl, ga, il, ks, ky, md, mi, mn, ms, mo, mt, nv, nh, nj,
    nm, ny, nyc, nc, nd, pa, pr, ri, sc, sd, tn, tx, ut, vt, va, wa, wv, wi, wy]
  # Capitals before a surname that are nobody's initials.
  abbreviation: [ny, nj, dc, la, tx, fl, us, uk, un, eu, am, ps, tv]
  # "@VoteOkafor" is the candidate's own, though "#VoteOkafor" is a slogan.
  campaign_prefix: [vote, elect, reelect]
  # "@OkaforForCongress"
  office: [congress, senate, potus, president, governor, gov, mayor, pres, prez]

  # Common first names that are nearly always of one gender. Any other name may be of either.
  male_name: [
    aaron, abdul, abe, abraham, adam, adolf, ahmed, aidan, al, alan, albert, alberto, alec,
    alejandro, alessandro, alexander, alexei, alfonso, alfred, ali, allan, alvin, amir, amos,
    anders, andre, andreas, andrei, andres, andrew, andy, angelo, angus, anthony, anton, antonio,
    archibald, archie, armando, arnold, arthur, arturo, augustus, barack, barney, barron, barry,
    bart, bashar, beau, ben, benedict, benjamin, benny, bernard, bernardo, bernie, bert, bertrand,
    beto, bill, billy, bob, bobby, boris, brad, bradley, brandon, brendan, brent, bret, brett,
    brian, bruce, bruno, bryan, byron, caleb, calvin, carl, carlos, cedric, cesar, charles, charlie,
    chester, christoph, christopher, chuck, clarence, claude, clifford, clint, clive, clyde, colin,
    conor, conrad, cornelius, cory, craig, curtis, cyril, cyrus, damian, damien, damon, dan, daniel,
    danny, darrell, darren, darryl, dave, davey, david, declan, dennis, derek, derrick, desmond,
    devin, dexter, dick, diego, dirk, dmitri, dominic, don, donald, donnie, doug, douglas, duane,
    dustin, dwayne, dwight, dylan, earl, ed, eddie, edgar, edmund, eduardo, edward, edwin, eli,
    elijah, elliot, elmer, elon, elvis, emil, emilio, emmanuel, enrique, eric, erik, ernest,
    ernesto, ernie, ernst, ethan, eugene, evan, ezra, fabio, felipe, felix, ferdinand, fernando,
    fidel, floyd, francesco, francis, francisco, francois, frank, franz, fred, freddie, frederick,
    friedrich, fritz, gabriel, gareth, garrett, garry, gary, gavin, geoff, geoffrey, georg, george,
    gerald, gerard, gerry, giles, giovanni, giuseppe, glenn, gordon, graeme, greg, gregg, gregory,
    guillermo, gus, gustav, hakeem, hank, hans, harold, harry, hassan, hector, heinrich, henri,
    henry, herbert, herman, homer, horace, howard, hubert, hugh, hugo, humphrey, hunter, ian,
    ibrahim, igor, irving, isaac, ivan, jack, jacob, jacques, jake, jakob, jamal, james, jared,
    jason, jasper, javier, jeb, jed, jedediah, jeff, jeffery, jeffrey, jeremiah, jeremy, jerome,
    jerry, jesse, jim, jimmie, jimmy, joaquin, joe, joel, joey, johan, johann, johannes, john,
    johnny, jon, jonah, jonas, jonathan, jorge, jose, josef, joseph, josh, joshua, josiah, josé,
    juan, jules, julian, julio, julius, justin, kanye, karl, keith, ken, kenneth, kenny, kevin,
    khalid, kirk, klaus, kurt, kyle, lamar, larry, lars, lawrence, leo, leon, leonard, leonardo,
    leopold, leroy, lester, liam, lionel, lloyd, lorenzo, louis, luca, lucas, ludwig, luigi, luis,
    luke, luther, malcolm, manuel, marc, marcel, marco, marcus, mario, mark, martin, marvin, mathew,
    matt, matteo, matthew, maurice, maximilian, melvin, michael, mick, mickey, miguel, mike,
    mikhail, milton, mitch, mitt, mohamed, mohammed, moses, muhammad, mustafa, narendra, nate,
    nathan, nathaniel, ned, neil, nicholas, nick, nicolas, nigel, nikolai, noah, norman, oleg,
    oliver, omar, orrin, oscar, otis, otto, pablo, paolo, patrick, paul, pedro, percy, pete, peter,
    phil, philip, philippe, phillip, pierre, pietro, quentin, quincy, rafael, rahul, raj, ralph,
    ramon, rand, randy, raphael, raul, ray, raymond, reggie, reginald, reuben, rex, ricardo,
    richard, richie, rick, ricky, rob, robbie, robert, roberto, roderick, rodney, roger, roland,
    rolf, ron, ronald, ronnie, roy, ruben, rudolf, rudy, rufus, rupert, russell, ryan, salvador,
    samuel, scott, sean, sebastian, sergei, sergey, sergio, seth, shane, shaun, shawn, sid, silas,
    simon, solomon, stan, stanley, stefan, steny, stephen, steve, steven, stuart, ted, teddy,
    terence, theo, theodore, thom, thomas, tim, timothy, tobias, toby, todd, tom, tommy, tony,
    travis, trevor, troy, tucker, tyrone, ulysses, vernon, victor, vince, vincent, virgil, vladimir,
    wally, walt, walter, wayne, wendell, werner, wesley, wilbur, wilfred, wilhelm, william, willie,
    winston, wolfgang, xavier, yuri, zach, zachary, zack]
  female_name: [
    abby, abigail, ada, adelaide, adele, adriana, agatha, agnes, aileen, aisha, alexa, alexandra,
    alexandria, alice, alicia, alison, allison, alma, alyssa, amanda, amber, amelia, amelie, amy,
    ana, anastasia, andrea, angela, angelica, angelina, angie, anita, ann, anna, annabel, anne,
    annette, annie, antoinette, antonia, ariana, arlene, ashley, audrey, augusta, ava, ayanna,
    barbara, beatrice, becky, belinda, bella, bernadette, bertha, bess, bessie, beth, bethany,
    betsy, bette, betty, beverly, beyonce, bianca, blanche, bonnie, brenda, bridget, britney,
    brittany, brooke, caitlin, camilla, camille, candace, carla, carly, carmen, carol, carole,
    caroline, carolyn, carrie, cassandra, cassie, catharine, catherine, cathy, cecilia, cecily,
    celeste, celia, celine, charlene, charlotte, chelsea, cher, cheri, cherie, cheryl, chloe,
    chrissy, christina, christine, christy, cindy, claire, clara, clarissa, claudia, colette,
    colleen, connie, constance, cora, cordelia, cori, courtney, cristina, cynthia, daniela,
    danielle, daphne, darlene, debbie, debby, deborah, debra, delia, denise, diana, diane, dianne,
    dina, dolores, donna, dora, doreen, doris, dorothea, dorothy, edith, edna, eileen, elaine,
    eleanor, elena, elisabeth, elise, eliza, elizabeth, ella, ellen, ellie, eloise, elsa, elsie,
    emilia, emily, emma, emmeline, enid, erica, erika, erin, estelle, esther, ethel, eugenia,
    eunice, eva, evelyn, fanny, fatima, felicia, felicity, fiona, frances, francesca, francine,
    freda, gabriela, gabriella, gabrielle, gail, gemma, genevieve, georgina, geraldine, gertrude,
    gillian, gina, gladys, glenda, gloria, grace, greta, gretchen, gwen, gwendolyn, hannah, harriet,
    hattie, hayley, heather, heidi, helen, helena, henrietta, hester, hilary, hilda, hillary, holly,
    ida, ilhan, imogen, ingrid, irene, irina, isabel, isabella, isabelle, isobel, ivanka, jackie,
    jacqueline, jane, janet, janice, janis, jasmine, jeanette, jeanne, jen, jenna, jennie, jennifer,
    jenny, jessica, jessie, jill, joan, joann, joanna, joanne, jodie, johanna, josephine, josie,
    joyce, juanita, judith, judy, julia, juliana, julianne, julie, juliet, juliette, justine,
    kaitlyn, kamala, kara, karen, kate, katharine, katherine, kathleen, kathryn, kathy, katie,
    katrina, katy, kay, kayla, kayleigh, kellyanne, kimberly, kirsten, kirstjen, krista, kristen,
    kristi, kristin, kristina, kristy, kylie, kyrsten, lara, laura, lauren, laurie, leah, leila,
    lena, leona, lesley, libby, lila, lilian, lillian, lily, linda, lisa, liz, lizzie, lizzy, lois,
    lola, loretta, lori, lorna, lorraine, louisa, louise, lucia, lucille, lucinda, lucy, lydia,
    lynda, lynne, mabel, madeleine, madeline, madonna, mae, maggie, malia, mandy, marcia, marcy,
    margaret, margarita, margery, margot, marguerite, maria, mariah, marian, marianne, marie,
    marilyn, marina, marisa, marissa, marjorie, marlene, marsha, marta, martha, martina, mary,
    matilda, maud, maude, maureen, mavis, maxine, maya, mazie, meg, megan, meghan, melania, melanie,
    melinda, melissa, mia, michelle, mildred, miley, millie, mimi, minnie, miranda, miriam, molly,
    mona, monica, muriel, myra, myrtle, nadia, nadine, nanci, nancy, naomi, natalia, natalie,
    natasha, nell, nellie, nicola, nicole, nikki, nina, nora, norma, nydia, olga, olivia, oprah,
    paige, pam, pamela, patricia, patsy, patty, paula, pauline, peggy, penelope, phoebe, phyllis,
    polly, pramila, priscilla, priya, rachel, ramona, raquel, rashida, rebecca, regina, renee,
    rhoda, rhonda, rihanna, rita, roberta, rosa, rosalie, rosalind, rosalynn, rosamond, rosemary,
    rosie, roxanne, ruth, sabrina, sadie, sally, samantha, sandra, sara, sarah, selena, serena,
    sharon, sheila, shelley, shelly, sherry, shirley, silvia, simone, sofia, sonia, sonya, sophia,
    sophie, stacey, stacy, stella, stephanie, sue, susan, susanna, susannah, susie, suzanne, suzy,
    svetlana, sylvia, tamara, tammy, tanya, tara, tatiana, teresa, teri, terri, tess, tessa, thelma,
    theodora, theresa, therese, tiffany, tina, tracey, tricia, trish, tulsi, ursula, valerie,
    vanessa, vera, veronica, vicki, vicky, victoria, vivian, vivien, wanda, wendy, wilma, winifred,
    yoko, yolanda, yvonne, zelda, zoe]
  # With those that are also surnames.
  first_name: [
    $male_name, $female_name, addison, ashton, avery, blake, cole, connor, duncan, elliott, grayson,
    harrison, hayden, lee, logan, mackenzie, mason, maxwell, morgan, nolan, payton, peyton, quinn,
    riley, spencer, taylor, wyatt]
  # First names that are far more often ordinary words, so that only a parse shows which they are.
  wordlike_first_name: [
    art, autumn, bud, buck, butch, chance, charity, chase, chip, clay, cliff, crystal, dean, destiny, drew,
    gene, ginger, grant, guy, harmony, hope, ivy, lance, may, melody, miles, misty, pearl, penny,
    reed, rich, rod, ruby, sandy, sky, summer, wade, will]
  # Past tenses that keep "Hope Okafor ..." a wish.
  hoped_past: [enjoyed, liked, had, got, saw, heard, learned, learnt, noticed, remembered, did, made]
  # Present tenses that make it a report: they say who someone is, which nobody hopes for.
  reporting_present: [
    says, teaches, works, owns, manages, coaches, directs, chairs, heads, oversees, sells,
    studies, specializes, specialises, volunteers, reports, resides, represents, belongs]
  # Titles that are also common surnames.
  titled_surname: [king, bishop, pope, prince, lord, duke, major, judge]
  # Forms of one first name, where neither is the start of the other.
  same_name: [
    anthony/antonio/tony, william/bill/billy/will/willie, robert/rob/bob/bobby/robbie,
    richard/rick/dick/ricky, edward/ed/eddie/ted/ned, theodore/ted/teddy, james/jim/jimmy/jamie,
    john/jack/johnny/jon, joseph/joe/joey, michael/mike/mick, charles/chuck/charlie,
    andrew/andy/drew, thomas/tom/tommy, gerald/jerry/jerrold, henry/harry/hank, alfred/fred,
    david/dave, stephen/steve/steven, nicholas/nick, lawrence/larry, jacob/jake, nathan/nate,
    albert/al, randall/randy, rudolph/rudy, donald/donnie, ronald/ronnie, daniel/danny,
    kenneth/kenny, abraham/abe, mohamed/mohammed/muhammad, elizabeth/liz/beth/betsy/betty/lizzie,
    rebecca/becky, margaret/megan/meghan/peggy/maggie,
    catherine/cathy/katherine/kathryn/kathleen/kate/kathy/katie, christina/christine/tina,
    cynthia/cindy, theresa/teresa, deborah/debbie/debra, susan/sue/susie, patricia/patty,
    jennifer/jenny, jacqueline/jackie/jacky, abigail/abby, victoria/vicki/vicky, lionel/leo]
