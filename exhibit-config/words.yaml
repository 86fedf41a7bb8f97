# What visitors read on the wall and the touchscreens, by language. The Spanish is model-written.
en:
  first_names: [Captain, Doctor, Professor, Little, Mighty, Speedy, Sparkly, Sleepy, Lucky, Brave, Cosmic, Jolly]
  last_names: [Bubble, Pebble, Ripple, Comet, Noodle, Pickle, Marble, Splash, Coral, Biscuit, Rocket, Pearl]
  text:
    language: English

    # Every screen
    choose_language: Language
    home: Start
    close: Close
    reconnecting: Looking for the tank. One moment…
    went_wrong: That did not reach the tank. Please try again.
    no_answer: The tank did not answer. Please try again.
    welcome: Play with the sea
    welcome_hint: No fish is in charge. Each one follows a few simple rules.
    locked_title: This screen is resting
    locked_hint: Enjoy the fish, and come back soon.
    unknown_station_title: This screen is not set up
    unknown_station_hint: "Please tell our staff. Its address has to name one of these stations:"

    # On the wall. A key that ends in _hint is the sentence under its heading.
    title: A Sea with No Leader
    title_hint: Every fish decides for itself, as you watch.
    invite_watch: Can you find the leader?
    invite_watch_hint: Pick one fish, and follow it with your eyes.
    invite_pad: Be a fish
    invite_pad_hint: Pick up a controller and swim with the school.
    invite_screen: Change the rules
    invite_screen_hint: Touch the screen, and see what the fish do.
    invite_wave: The fish can see you
    invite_wave_hint: Wave to the school, or stand still and see who comes.
    line_up_glass: Hold one finger on the ring
    line_up_glass_hint: Keep it still until the ring is full.
    line_up_floor: Stand close to the ring
    line_up_floor_hint: Keep still until the ring is full.
    changed: You changed a rule
    changed_separation_more: Each fish now keeps more room around it.
    changed_separation_less: Each fish now lets the others come closer.
    changed_alignment_more: Each fish now copies its neighbours more.
    changed_alignment_less: Each fish now copies its neighbours less.
    changed_cohesion_more: Each fish now tries harder to stay with the others.
    changed_cohesion_less: Each fish now cares less about staying with the others.
    emerged_school: They are making a school
    emerged_mill: They are making a whirlpool
    emerged_swarm: They are making a swarm
    emerged_scatter: They have scattered
    remark_hunt: A hunt!
    remark_hunt_hint: No fish gives the order to flee. Each one decides for itself.
    remark_wave: A wave of fright
    remark_wave_hint: When one fish darts away, its neighbours dart too.
    remark_mill: A whirlpool of fish
    remark_mill_hint: Nobody planned it. Each fish just follows its neighbours.

    # On the wall, beside a pad
    pad_invitation: Be a fish
    pad_stick: Push the stick to swim
    pad_stick_hint: Your fish has a circle round it.
    pad_dash: Press to dash
    pad_feed: Press to drop food
    pad_tap: Press to tap the glass
    pad_switch: Press to be another animal
    pad_inset: This is what your fish sees
    pad_inset_hint: It is watching the fish in your colour.
    pad_hoop: Swim through the hoop!
    pad_hoop_hint: Can you lead other fish there?
    pad_passed: You did it!
    pad_passed_alone: Now try it with other fish beside you.
    pad_passed_leading: "Fish swimming with you: {1}"

    # On the wall, following an animal. A species is labelled if it has both.
    label_angelfish: Angelfish
    fact_angelfish: Many young angelfish look nothing like their parents.
    label_bat-ray: Bat ray
    fact_bat-ray: It flaps its wings to uncover clams in the sand.
    label_crab: Crab
    fact_crab: A crab has to shed its hard skin in order to grow.
    label_anchovy: Anchovy
    fact_anchovy: It swims with its mouth wide open, to strain out its food.
    label_anthias: Anthias
    fact_anthias: If the male dies, the largest female becomes male.
    label_butterflyfish: Butterflyfish
    fact_butterflyfish: A pair can stay together for years.
    label_cleaner: Cleaner wrasse
    fact_cleaner: Bigger fish wait their turn for it to eat their parasites.
    label_clownfish: Clownfish
    fact_clownfish: A coat of slime keeps its anemone from stinging it.
    label_dolphin: Dolphin
    fact_dolphin: Each one has a whistle of its own, like a name.
    label_fusilier: Fusilier
    fact_fusilier: It schools by day, and sleeps in the reef at night.
    label_leopard-shark: Leopard shark
    fact_leopard-shark: It sucks worms and crabs out of the mud.
    label_manta: Manta ray
    fact_manta: No two have the same spots on their bellies.
    label_moray: Moray eel
    fact_moray: It has a second pair of jaws in its throat.
    label_sea-lion: Sea lion
    fact_sea-lion: Its whiskers feel the trail that a fish leaves.
    label_tang: Blue tang
    fact_tang: It has a spine as sharp as a scalpel beside its tail.
    label_garibaldi: Garibaldi
    fact_garibaldi: The father guards the eggs until they hatch.
    label_jellyfish: Jellyfish
    fact_jellyfish: It has no brain, no heart and no bones.
    label_sardine: Sardine
    fact_sardine: In the sea, one school can hold millions.
    label_senorita: Señorita
    fact_senorita: It buries itself in the sand to sleep.
    label_shark: Shark
    fact_shark: Its skeleton is cartilage, like the tip of your nose.
    label_tuna: Tuna
    fact_tuna: A tuna has to keep swimming in order to breathe.
    label_turtle: Green turtle
    fact_turtle: She lays her eggs near the beach where she hatched.
    label_whale-shark: Whale shark
    fact_whale-shark: The biggest fish of all eats some of the smallest food.

    # On the colouring sheets
    sheet_hint: Colour me in, and I will swim! Add fins if you like. Tick what I am like.
    sheet_shy: Shy
    sheet_bold: Bold
    sheet_sociable: Sociable
    sheet_loner: Loner

    # Turn the school
    school_title: Turn the school
    school_hint: Change how all the little fish swim
    separation: Make room
    separation_less: Squeeze in
    separation_more: Spread out
    alignment: Copy my neighbours
    alignment_less: Any way
    alignment_more: Same way
    cohesion: Stay together
    cohesion_less: Drift off
    cohesion_more: Gather
    emerging: Look up! They are making
    emerging_school: A school
    emerging_school_hint: They all swim the same way, with no leader.
    emerging_mill: A whirlpool
    emerging_mill_hint: They follow each other round and round.
    emerging_swarm: A swarm
    emerging_swarm_hint: They stay close, but each points its own way.
    emerging_scatter: A scatter
    emerging_scatter_hint: Every fish is going off alone.

    # The tour and the other shows
    show_rule_off: "{1} (off)"
    show_tour_question: Who is leading all these fish?
    show_tour_one: Watch just one fish
    show_tour_one_hint: It is no different from the rest.
    show_tour_sees: It cannot see the whole school
    show_tour_sees_hint: It watches the fish close by, and follows three rules.
    show_rule_separation: "Rule 1: Make room"
    show_tour_rule_1_hint: Steer away from any fish that is too close.
    show_rule_alignment: "Rule 2: Copy my neighbours"
    show_tour_rule_2_hint: Swim the same way as the fish around you.
    show_rule_cohesion: "Rule 3: Stay together"
    show_tour_rule_3_hint: Steer toward the middle of the fish around you.
    show_tour_all: Three rules, all at once
    show_tour_all_hint: Every fish in the school is doing the same.
    show_tour_off: Now we switch rule 2 off
    show_tour_off_hint: No fish copies its neighbours any more.
    show_tour_apart: Without rule 2, the school falls apart
    show_tour_apart_hint: It is just a muddle, with every fish pointing its own way.
    show_tour_on: Rule 2 is back on
    show_tour_on_hint: Each fish copies its neighbours again.
    show_tour_together: The school comes back by itself
    show_tour_together_hint: No fish told the others where to go.
    show_tour_end: Nobody is in charge
    show_tour_end_hint: Three simple rules make the whole school.
    show_day_title: A day in the sea
    show_day_title_hint: Nothing here is a film. Every animal decides for itself.
    show_day_dawn: Dawn
    show_day_dawn_hint: Light filters down, and silver sides begin to shine.
    show_day_school: Many fish, moving as one
    show_day_school_hint: How does each one know where to go?
    show_day_feed: Food is drifting down
    show_day_feed_hint: A hungry fish will leave its place for a bite.
    show_day_mill: Let us change the rules a little
    show_day_mill_hint: The fish now copy less, and gather from farther away.
    show_day_circle: Look for a whirlpool
    show_day_circle_hint: No rule says to swim in a circle.
    show_day_back: Back to the usual rules
    show_day_back_hint: The same fish can make many shapes.
    show_day_hunt: The tuna are hungry
    show_day_hunt_hint: Watch the school part, and close again behind them.
    show_day_safety: There is safety in numbers
    show_day_safety_hint: In a crowd, a hunter finds it hard to pick out one fish.
    show_day_shark: The shark hunts alone
    show_day_shark_hint: It goes for the weakest fish that it can see.
    show_day_dusk: Dusk
    show_day_dusk_hint: The light fades, and the hunters rest.
    show_day_night: Night
    show_day_night_hint: Tiny plankton glow wherever a fish stirs the water.
    show_lesson_guess: What if we switch rule 2 off?
    show_lesson_guess_hint: Make your guess.
    show_lesson_why: Why swim in a school?
    show_lesson_why_hint: Pick one small fish, and try not to lose it.

    # Colour and scan. {1} is a time, such as "7 days".
    draw_title: Make your drawing swim
    draw_lay: Lay your sheet here
    draw_lay_hint: Picture side up, with all four corners showing. Then take your hands away.
    draw_photograph: Coloured your animal?
    draw_photograph_hint: Take a photo of the whole sheet, with all four corners showing.
    draw_choose: Take or choose a photo
    draw_privacy: We keep only the cut-out animal, never the photo, and erase it after {1}.
    draw_reading: Cutting it out…
    draw_reading_hint: This takes just a moment.
    draw_swimming: Look at the wall!
    draw_swimming_hint: Your drawing is swimming. You can take your sheet home.
    draw_already: It is already swimming
    draw_already_hint: Can you find it on the wall?
    draw_waiting: We have your drawing!
    draw_waiting_hint: It will swim in once our staff have seen it.
    draw_pending: We have your drawing!
    draw_pending_hint: It is on its way. Keep watching the wall.
    draw_erased: This one is not swimming
    draw_erased_hint: Would you like to colour another?
    draw_no_sheet: We cannot see a sheet
    draw_no_sheet_hint: Use one of our colouring sheets, and show all four corners.
    draw_blank: This animal needs some colour
    draw_blank_hint: Colour it in, and then try again.
    draw_blurred: That was a little blurry
    draw_blurred_hint: Lay the sheet flat, keep still, and try again.
    draw_unknown_animal: That animal lives in another sea
    draw_unknown_animal_hint: Please pick one of the sheets from this room.
    draw_broken: We could not open that photo
    draw_broken_hint: Please take a new one.
    draw_unfinished: Only part of the photo arrived
    draw_unfinished_hint: Please try again.
    draw_too_large: That photo is too big
    draw_too_large_hint: Please take an ordinary photo of the sheet.
    draw_busy: The sea is busy
    draw_busy_hint: Please try again in a moment.
    draw_no_answer: The tank did not answer
    draw_no_answer_hint: Look for your drawing on the wall. If it is not there, try again.
    draw_no_camera: The camera is not working
    draw_no_camera_hint: Please tell our staff.

    # Build a fish
    build_title: Build a fish
    build_hint: Make your own, and set it free
    steps: Steps
    step_body: Body
    step_colours: Colours
    step_name: Name
    step_friends: Friends
    step_rules: Rules
    step_goals: Goals
    back: Back
    next: Next
    surprise: Surprise me
    preview: Your fish
    release: Set it free!
    released_title: Look up!
    released_hint: Your fish are in the tank. Change anything, and they change too.
    retired: Your fish have swum away. You can set them free again.
    tank_full: The tank is too full for new fish just now. Please try again later.
    change_too_big: The tank is too full for that change. Your fish swim on as they were.
    change_failed: That change may not have reached your fish. Try another.
    build_another: Build another
    choose_shape: Pick a shape
    shape_slim: Slim
    shape_round: Round
    shape_tall: Tall
    shape_arrow: Arrow
    shape_chunky: Chunky
    choose_fins: Pick some fins
    fins_neat: Neat
    fins_fan: Fan
    fins_sail: Sail
    fins_streamers: Streamers
    choose_pattern: Pick a pattern
    pattern_plain: Plain
    pattern_stripes: Stripes
    pattern_bars: Bars
    pattern_spots: Spots
    pattern_band: Band
    paint_body: Paint the body
    paint_fins: Paint the fins
    paint_pattern: Paint the pattern
    colour_red: red
    colour_orange: orange
    colour_yellow: yellow
    colour_green: green
    colour_turquoise: turquoise
    colour_blue: blue
    colour_purple: purple
    colour_pink: pink
    colour_white: white
    colour_black: black
    first_name: Pick a first name
    last_name: Pick a last name

    # Its mind
    rules_title: Teach your fish what to do
    rules_hint: Add a rule. Then tap a coloured word to change it.
    goals_title: What matters most?
    goals_hint: A goal comes before friends and rules. The first one that fits wins.
    mind_full: Your fish's mind is full. Take something away to add more.
    choose: Pick one
    add_rule: Add a rule
    remove_rule: Remove this rule
    put_back: Put it back
    add_goal: Add a goal
    remove_goal: Remove this goal
    raise_goal: Put this goal earlier
    add_part: Add another
    remove_part: Remove this part
    between_all: and
    between_any: or

    # Sentences. {1}, {2} and so on are the words that a visitor taps. Keep them all, in any order.
    goal: "When {1}, do only this:"
    rule_meet_start: When I see…
    rule_meet: "When I see {1} {2}, {3}, {4}"
    rule_habit_start: Always…
    rule_habit: "Always {1}, {2}"
    rule_watch_start: When…, look for…
    rule_watch: "When {1}, look for {2} {3} and {4}, {5}, {6}"
    rule_go_start: When…, go…
    rule_go: "When {1}, {2}, {3}, {4}"
    where_nearby: nearby
    where_close: very close
    move_away: swim away
    move_toward: swim closer
    move_alongside: swim alongside
    move_chase: give chase
    strength_gently: gently
    strength_firmly: firmly
    strength_strongly: strongly
    speed_usual: at my usual speed
    speed_slow: slowly
    speed_quick: quickly
    speed_top: at top speed
    sense_ahead: with my eyes
    sense_all_round: all around me
    sense_ahead_fading: with my eyes, nearest first
    sense_all_round_fading: all around, nearest first
    go_sand: stay near the sand
    go_middle: stay in the middle
    go_surface: stay near the surface
    go_explore: explore
    go_loop: loop the loop
    go_eight: swim a figure of eight
    go_into_current: swim against the current
    go_wander: "change course every {1}"
    go_away_from_walls: "keep off the walls by {1}"
    go_avoid_obstacles: "dodge rocks within {1}"
    go_remembered_food: go where I last ate
    go_remembered_school: go where my school was
    go_away_from_tap: flee a tap on the glass
    go_as_steered: go where I am steered
    go_as_sent: go where I am sent
    steer_toward_nearest: swim to the nearest
    steer_away_from_nearest: flee the nearest
    steer_match_nearest: copy the nearest
    steer_toward_centre: swim to their middle
    steer_away_from_centre: flee their middle
    steer_match_heading: copy them all
    steer_toward_farthest: swim to the farthest
    steer_away_from_farthest: flee the farthest
    steer_match_farthest: copy the farthest
    steer_toward_frontmost: swim to the one in front
    steer_away_from_frontmost: flee the one in front
    steer_match_frontmost: copy the one in front
    steer_toward_each: swim to them all
    steer_away_from_each: keep clear of the closest ones
    steer_away_from_each_equally: keep clear of them all
    steer_toward_random: swim to any one
    steer_match_random: copy any one
    steer_match_speed: match their speed
    steer_toward_weakest: swim to the weakest
    steer_chase_nearest: chase the nearest
    steer_chase_weakest: chase the weakest
    when_always: I am swimming
    when_sees: "I see {1}"
    when_senses: "I sense {1}"
    when_at_least: "I count at least {1} of {2}"
    when_near_wall: "a wall is within {1}"
    when_obstacle_ahead: "a rock is ahead within {1}"
    when_startled: someone taps the glass
    when_tired: I am tired
    when_resting: I am resting
    when_carrying: I am carrying something
    when_steered: someone steers me
    when_sent: I am sent somewhere
    when_above: "{1} is above {2}"
    when_below: "{1} is below {2}"
    when_water_above: "the water is warmer than {1}"
    when_water_below: "the water is colder than {1}"
    when_trait_above: "I was born with {1} above {2}"
    when_trait_below: "I was born with {1} below {2}"
    when_all: all of these hold
    when_any: any of these holds
    when_not: "it is not true that {1}"
    who_anything: anything
    who_same_species: a fish like me
    who_larger: something big
    who_threat: danger
    who_same_colour: something my colour
    who_prey: something I hunt
    who_food: something I eat
    who_dead: something dead
    who_fleeing: something fleeing
    who_colour: "something coloured {1}"
    who_doing: "something that is {1}"
    who_within: "something within {1}"
    who_beyond: "something beyond {1}"
    who_all: all of these at once
    who_any: any of these
    who_not: "anything but {1}"
    doing_school: schooling
    doing_steered: being steered
    doing_avoid_wall: turning from a wall
    doing_avoid_collision: dodging
    measure_height: my height in the water
    measure_light: the light
    measure_health: my health
    measure_hunger: my hunger
    measure_stamina: my energy
    trait_aggression: fierceness
    trait_wall_distance: fear of walls
    trait_fish_distance: need for room
    trait_schooling: love of company
    trait_twistedness: restlessness
    trait_appetite: appetite
    trait_sight: eyesight
    tag_fish: any fish
    tag_schooling: a schooling fish
    tag_hunter: a hunter
    tag_food: fish food
    tag_vessel: a vessel
    tag_mammal: a mammal
    tag_ray: a ray
    tag_reptile: a reptile
    tag_giant: a giant

    # Species, as they read after "When I see". One that is not here goes by its own name.
    species_angelfish: an angelfish
    species_bat-ray: a bat ray
    species_crab: a crab
    species_dolphin: a dolphin
    species_feeder: the feeder
    species_flake: a flake of food
    species_anchovy: an anchovy
    species_anthias: an anthias
    species_butterflyfish: a butterflyfish
    species_cleaner: a cleaner wrasse
    species_clownfish: a clownfish
    species_fusilier: a fusilier
    species_leopard-shark: a leopard shark
    species_manta: a manta ray
    species_moray: a moray eel
    species_sea-lion: a sea lion
    species_tang: a blue tang
    species_garibaldi: a garibaldi
    species_jellyfish: a jellyfish
    species_sardine: a sardine
    species_senorita: a señorita fish
    species_shark: a shark
    species_shell: a shell
    species_ship: a ship
    species_submarine: a submarine
    species_torpedo: a torpedo
    species_tuna: a tuna
    species_turtle: a turtle
    species_whale-shark: a whale shark
es:
  first_names: [Capitán, Capitana, Doctor, Doctora, Don, Doña, Súper, Mini, Gran, Veloz, Valiente, Feliz]
  last_names: [Burbuja, Canica, Ola, Cometa, Fideo, Chispa, Trueno, Espuma, Coral, Galleta, Cohete, Perla]
  text:
    language: Español

    # Every screen
    choose_language: Idioma
    home: Inicio
    close: Cerrar
    reconnecting: Buscando el acuario. Un momento…
    went_wrong: Eso no llegó al acuario. Inténtalo otra vez.
    no_answer: El acuario no respondió. Inténtalo otra vez.
    welcome: Juega con el mar
    welcome_hint: Ningún pez manda. Cada uno sigue unas pocas reglas sencillas.
    locked_title: Esta pantalla está descansando
    locked_hint: Disfruta de los peces y vuelve pronto.
    unknown_station_title: Esta pantalla no está configurada
    unknown_station_hint: "Avisa al personal, por favor. Su dirección debe indicar una de estas estaciones:"

    # On the wall
    title: Un mar sin líder
    title_hint: Cada pez decide por sí mismo, mientras lo miras.
    invite_watch: ¿Encuentras al líder?
    invite_watch_hint: Elige un pez y síguelo con la mirada.
    invite_pad: Sé un pez
    invite_pad_hint: Toma un mando y nada con el cardumen.
    invite_screen: Cambia las reglas
    invite_screen_hint: Toca la pantalla y mira qué hacen los peces.
    invite_wave: Los peces te ven
    invite_wave_hint: Saluda al banco, o no te muevas y mira quién viene.
    line_up_glass: Pon un dedo en el círculo
    line_up_glass_hint: No lo muevas hasta que se llene el círculo.
    line_up_floor: Ponte junto al círculo
    line_up_floor_hint: No te muevas hasta que se llene el círculo.
    changed: Has cambiado una regla
    changed_separation_more: Ahora cada pez deja más espacio a su alrededor.
    changed_separation_less: Ahora cada pez deja que los demás se acerquen más.
    changed_alignment_more: Ahora cada pez imita más a sus vecinos.
    changed_alignment_less: Ahora cada pez imita menos a sus vecinos.
    changed_cohesion_more: Ahora cada pez se esfuerza más por seguir con los demás.
    changed_cohesion_less: Ahora a cada pez le importa menos seguir con los demás.
    emerged_school: Están formando un cardumen
    emerged_mill: Están formando un remolino
    emerged_swarm: Están formando un enjambre
    emerged_scatter: Se han dispersado
    remark_hunt: ¡Una cacería!
    remark_hunt_hint: Ningún pez da la orden de huir. Cada uno decide por sí mismo.
    remark_wave: Una ola de susto
    remark_wave_hint: Cuando un pez sale disparado, sus vecinos también.
    remark_mill: Un remolino de peces
    remark_mill_hint: Nadie lo planeó. Cada pez solo sigue a sus vecinos.

    # On the wall, beside a pad
    pad_invitation: Sé un pez
    pad_stick: Mueve la palanca para nadar
    pad_stick_hint: Tu pez lleva un círculo.
    pad_dash: Pulsa para acelerar
    pad_feed: Pulsa para echar comida
    pad_tap: Pulsa para golpear el cristal
    pad_switch: Pulsa para ser otro animal
    pad_inset: Esto es lo que ve tu pez
    pad_inset_hint: Se fija en los peces de tu color.
    pad_hoop: ¡Pasa por el aro!
    pad_hoop_hint: ¿Puedes llevar a otros peces?
    pad_passed: ¡Lo lograste!
    pad_passed_alone: Ahora inténtalo con otros peces a tu lado.
    pad_passed_leading: "Peces que nadan contigo: {1}"

    # On the wall, following an animal
    label_angelfish: Pez ángel
    fact_angelfish: Muchas crías no se parecen en nada a sus padres.
    label_bat-ray: Raya murciélago
    fact_bat-ray: Bate las aletas para desenterrar almejas de la arena.
    label_crab: Cangrejo
    fact_crab: Para crecer, tiene que mudar su piel dura.
    label_anchovy: Anchoa
    fact_anchovy: Nada con la boca muy abierta para filtrar su comida.
    label_anthias: Anthias
    fact_anthias: Si el macho muere, la hembra más grande se vuelve macho.
    label_butterflyfish: Pez mariposa
    fact_butterflyfish: Una pareja puede seguir unida durante años.
    label_cleaner: Pez limpiador
    fact_cleaner: Los peces grandes esperan su turno para que se coma sus parásitos.
    label_clownfish: Pez payaso
    fact_clownfish: Una capa de moco evita que su anémona le pique.
    label_dolphin: Delfín
    fact_dolphin: Cada uno tiene su propio silbido, como un nombre.
    label_fusilier: Fusilero
    fact_fusilier: De día nada en cardumen y de noche duerme en el arrecife.
    label_leopard-shark: Tiburón leopardo
    fact_leopard-shark: Saca gusanos y cangrejos del lodo succionándolos.
    label_manta: Mantarraya
    fact_manta: No hay dos con las mismas manchas en el vientre.
    label_moray: Morena
    fact_moray: Tiene un segundo par de mandíbulas en la garganta.
    label_sea-lion: León marino
    fact_sea-lion: Con los bigotes siente la estela que deja un pez.
    label_tang: Pez cirujano azul
    fact_tang: Junto a la cola tiene una espina afilada como un bisturí.
    label_garibaldi: Pez garibaldi
    fact_garibaldi: El padre cuida los huevos hasta que nacen las crías.
    label_jellyfish: Medusa
    fact_jellyfish: No tiene cerebro, ni corazón, ni huesos.
    label_sardine: Sardina
    fact_sardine: En el mar, un solo cardumen puede reunir millones.
    label_senorita: Pez señorita
    fact_senorita: Se entierra en la arena para dormir.
    label_shark: Tiburón
    fact_shark: Su esqueleto es de cartílago, como la punta de tu nariz.
    label_tuna: Atún
    fact_tuna: Tiene que nadar sin parar para poder respirar.
    label_turtle: Tortuga verde
    fact_turtle: Pone sus huevos cerca de la playa donde nació.
    label_whale-shark: Tiburón ballena
    fact_whale-shark: Es el pez más grande, y come animales diminutos.

    # On the colouring sheets
    sheet_hint: ¡Coloréame y nadaré! Añade aletas si quieres. Marca cómo soy.
    sheet_shy: Tímido
    sheet_bold: Valiente
    sheet_sociable: Sociable
    sheet_loner: Solitario

    # Turn the school
    school_title: Guía el cardumen
    school_hint: Cambia cómo nadan los pececitos
    separation: Dejar espacio
    separation_less: Apretados
    separation_more: Separados
    alignment: Imitar a los vecinos
    alignment_less: Cualquier rumbo
    alignment_more: Mismo rumbo
    cohesion: Seguir juntos
    cohesion_less: Se alejan
    cohesion_more: Se reúnen
    emerging: ¡Mira! Están formando
    emerging_school: Un cardumen
    emerging_school_hint: Todos nadan en la misma dirección, sin líder.
    emerging_mill: Un remolino
    emerging_mill_hint: Se siguen unos a otros, dando vueltas.
    emerging_swarm: Un enjambre
    emerging_swarm_hint: Siguen cerca, pero cada uno mira hacia un lado.
    emerging_scatter: Una desbandada
    emerging_scatter_hint: Cada pez se va por su cuenta.

    show_rule_off: "{1} (apagada)"
    show_tour_question: ¿Quién guía a todos estos peces?
    show_tour_one: Mira un solo pez
    show_tour_one_hint: Es igual que todos los demás.
    show_tour_sees: No puede ver todo el banco
    show_tour_sees_hint: Mira a los peces cercanos y sigue tres reglas.
    show_rule_separation: "Regla 1: Dejar espacio"
    show_tour_rule_1_hint: Apártate de los peces que estén demasiado cerca.
    show_rule_alignment: "Regla 2: Imitar a los vecinos"
    show_tour_rule_2_hint: Nada con el mismo rumbo que los peces que te rodean.
    show_rule_cohesion: "Regla 3: Seguir juntos"
    show_tour_rule_3_hint: Ve hacia el centro de los peces que te rodean.
    show_tour_all: Tres reglas a la vez
    show_tour_all_hint: Todos los peces del banco hacen lo mismo.
    show_tour_off: Ahora apagamos la regla 2
    show_tour_off_hint: Ya ningún pez imita a sus vecinos.
    show_tour_apart: Sin la regla 2, el banco se deshace
    show_tour_apart_hint: Es solo un revoltijo, cada pez apunta a un lado.
    show_tour_on: La regla 2 vuelve a funcionar
    show_tour_on_hint: Cada pez imita otra vez a sus vecinos.
    show_tour_together: El banco se forma solo otra vez
    show_tour_together_hint: Ningún pez les dijo a los demás adónde ir.
    show_tour_end: Nadie manda
    show_tour_end_hint: Tres reglas sencillas forman todo el banco.
    show_day_title: Un día en el mar
    show_day_title_hint: Esto no es una película. Cada animal decide por sí mismo.
    show_day_dawn: Amanece
    show_day_dawn_hint: La luz se filtra y los costados plateados empiezan a brillar.
    show_day_school: Muchos peces se mueven como uno solo
    show_day_school_hint: ¿Cómo sabe cada uno adónde ir?
    show_day_feed: Cae comida
    show_day_feed_hint: Un pez con hambre deja su sitio por un bocado.
    show_day_mill: Cambiemos un poco las reglas
    show_day_mill_hint: Ahora los peces imitan menos y se reúnen desde más lejos.
    show_day_circle: Busca un remolino
    show_day_circle_hint: Ninguna regla dice que naden en círculo.
    show_day_back: Vuelven las reglas de siempre
    show_day_back_hint: Los mismos peces pueden crear muchas formas.
    show_day_hunt: Los atunes tienen hambre
    show_day_hunt_hint: Mira cómo el banco se abre y se cierra tras ellos.
    show_day_safety: Juntos están más seguros
    show_day_safety_hint: Entre tantos, al cazador le cuesta elegir un pez.
    show_day_shark: El tiburón caza solo
    show_day_shark_hint: Va a por el pez más débil que ve.
    show_day_dusk: Anochece
    show_day_dusk_hint: La luz se apaga y los cazadores descansan.
    show_day_night: De noche
    show_day_night_hint: El plancton brilla allí donde un pez agita el agua.
    show_lesson_guess: ¿Y si apagamos la regla 2?
    show_lesson_guess_hint: ¿Qué crees que pasará?
    show_lesson_why: ¿Por qué nadar en un banco?
    show_lesson_why_hint: Elige un pez pequeño e intenta no perderlo de vista.

    # Colour and scan
    draw_title: Haz nadar tu dibujo
    draw_lay: Pon aquí tu hoja
    draw_lay_hint: Con el dibujo hacia arriba y las cuatro esquinas a la vista. Luego aparta las manos.
    draw_photograph: ¿Ya coloreaste tu animal?
    draw_photograph_hint: Haz una foto de toda la hoja, con las cuatro esquinas a la vista.
    draw_choose: Hacer o elegir una foto
    draw_privacy: Solo guardamos el animal recortado, nunca la foto, y lo borramos después de {1}.
    draw_reading: Recortando…
    draw_reading_hint: Solo tarda un momento.
    draw_swimming: ¡Mira la pared!
    draw_swimming_hint: Tu dibujo está nadando. Puedes llevarte la hoja a casa.
    draw_already: Ya está nadando
    draw_already_hint: ¿Lo encuentras en la pared?
    draw_waiting: ¡Ya tenemos tu dibujo!
    draw_waiting_hint: Entrará nadando cuando lo haya visto nuestro personal.
    draw_pending: ¡Ya tenemos tu dibujo!
    draw_pending_hint: Está en camino. Sigue mirando la pared.
    draw_erased: Este no está nadando
    draw_erased_hint: ¿Quieres colorear otro?
    draw_no_sheet: No vemos ninguna hoja
    draw_no_sheet_hint: Usa una de nuestras hojas para colorear y deja ver las cuatro esquinas.
    draw_blank: A este animal le falta color
    draw_blank_hint: Coloréalo y vuelve a intentarlo.
    draw_blurred: Ha salido un poco borroso
    draw_blurred_hint: Pon la hoja bien plana, no te muevas y vuelve a intentarlo.
    draw_unknown_animal: Ese animal vive en otro mar
    draw_unknown_animal_hint: Elige una de las hojas de esta sala.
    draw_broken: No pudimos abrir esa foto
    draw_broken_hint: Haz una nueva, por favor.
    draw_unfinished: Solo llegó una parte de la foto
    draw_unfinished_hint: Vuelve a intentarlo, por favor.
    draw_too_large: Esa foto es demasiado grande
    draw_too_large_hint: Haz una foto normal de la hoja, por favor.
    draw_busy: El mar está ocupado
    draw_busy_hint: Vuelve a intentarlo en un momento.
    draw_no_answer: El acuario no respondió
    draw_no_answer_hint: Busca tu dibujo en la pared. Si no está, vuelve a intentarlo.
    draw_no_camera: La cámara no funciona
    draw_no_camera_hint: Avisa a nuestro personal, por favor.

    # Build a fish
    build_title: Crea un pez
    build_hint: Haz el tuyo y déjalo libre
    steps: Pasos
    step_body: Cuerpo
    step_colours: Colores
    step_name: Nombre
    step_friends: Amigos
    step_rules: Reglas
    step_goals: Metas
    back: Atrás
    next: Siguiente
    surprise: Sorpréndeme
    preview: Tu pez
    release: ¡Suéltalo!
    released_title: ¡Mira el acuario!
    released_hint: Tus peces ya nadan. Si cambias algo, ellos cambian también.
    retired: Tus peces se han ido. Puedes soltarlos otra vez.
    tank_full: Ahora no caben más peces en el acuario. Inténtalo más tarde.
    change_too_big: El acuario está muy lleno para ese cambio. Tus peces siguen como antes.
    change_failed: Puede que ese cambio no haya llegado a tus peces. Prueba con otro.
    build_another: Crear otro
    choose_shape: Elige la forma
    shape_slim: Delgado
    shape_round: Redondo
    shape_tall: Alto
    shape_arrow: Flecha
    shape_chunky: Robusto
    choose_fins: Elige las aletas
    fins_neat: Pequeñas
    fins_fan: Abanico
    fins_sail: Vela
    fins_streamers: Cintas
    choose_pattern: Elige el dibujo
    pattern_plain: Liso
    pattern_stripes: Rayas
    pattern_bars: Barras
    pattern_spots: Lunares
    pattern_band: Franja
    paint_body: Pinta el cuerpo
    paint_fins: Pinta las aletas
    paint_pattern: Pinta el dibujo
    colour_red: rojo
    colour_orange: naranja
    colour_yellow: amarillo
    colour_green: verde
    colour_turquoise: turquesa
    colour_blue: azul
    colour_purple: morado
    colour_pink: rosa
    colour_white: blanco
    colour_black: negro
    first_name: Elige un nombre
    last_name: Elige un apellido

    # Its mind
    rules_title: Enséñale a tu pez qué hacer
    rules_hint: Añade una regla. Luego toca una palabra de color para cambiarla.
    goals_title: ¿Qué es lo más importante?
    goals_hint: Una meta va antes que los amigos y las reglas. Gana la primera que se cumple.
    mind_full: La mente de tu pez está llena. Quita algo para añadir más.
    choose: Elige una opción
    add_rule: Añadir una regla
    remove_rule: Quitar esta regla
    put_back: Recuperar
    add_goal: Añadir una meta
    remove_goal: Quitar esta meta
    raise_goal: Adelantar esta meta
    add_part: Añadir otra parte
    remove_part: Quitar esta parte
    between_all: "y"
    between_any: o

    # Sentences. {1}, {2} and so on are the words that a visitor taps. Keep them all, in any order.
    goal: "Cuando {1}, solo hago esto:"
    rule_meet_start: Cuando veo…
    rule_meet: "Cuando veo {1} {2}, {3}, {4}"
    rule_habit_start: Siempre…
    rule_habit: "Siempre {1}, {2}"
    rule_watch_start: Cuando…, busco…
    rule_watch: "Cuando {1}, busco {2} {3} y {4}, {5}, {6}"
    rule_go_start: Cuando…, voy…
    rule_go: "Cuando {1}, {2}, {3}, {4}"
    where_nearby: cerca
    where_close: muy cerca
    move_away: me alejo
    move_toward: me acerco
    move_alongside: nado a su lado
    move_chase: voy detrás
    strength_gently: con suavidad
    strength_firmly: con ganas
    strength_strongly: con fuerza
    speed_usual: a mi ritmo
    speed_slow: despacio
    speed_quick: deprisa
    speed_top: a toda velocidad
    sense_ahead: con los ojos
    sense_all_round: a mi alrededor
    sense_ahead_fading: con los ojos, más de cerca
    sense_all_round_fading: alrededor, más de cerca
    go_sand: nado junto a la arena
    go_middle: nado a media agua
    go_surface: nado junto a la superficie
    go_explore: exploro
    go_loop: doy vueltas
    go_eight: nado haciendo ochos
    go_into_current: nado contra la corriente
    go_wander: "cambio de rumbo cada {1}"
    go_away_from_walls: "me aparto de las paredes {1}"
    go_avoid_obstacles: "esquivo las rocas a {1}"
    go_remembered_food: vuelvo adonde comí
    go_remembered_school: vuelvo adonde estaba mi grupo
    go_away_from_tap: huyo del golpe en el cristal
    go_as_steered: voy adonde me guían
    go_as_sent: voy adonde me mandan
    steer_toward_nearest: voy hacia el más cercano
    steer_away_from_nearest: huyo del más cercano
    steer_match_nearest: imito al más cercano
    steer_toward_centre: voy hacia su centro
    steer_away_from_centre: huyo de su centro
    steer_match_heading: los imito a todos
    steer_toward_farthest: voy hacia el más lejano
    steer_away_from_farthest: huyo del más lejano
    steer_match_farthest: imito al más lejano
    steer_toward_frontmost: voy hacia el de delante
    steer_away_from_frontmost: huyo del de delante
    steer_match_frontmost: imito al de delante
    steer_toward_each: voy hacia todos
    steer_away_from_each: me aparto de los más próximos
    steer_away_from_each_equally: me aparto de todos
    steer_toward_random: voy hacia uno cualquiera
    steer_match_random: imito a uno cualquiera
    steer_match_speed: igualo su velocidad
    steer_toward_weakest: voy hacia el más débil
    steer_chase_nearest: persigo al más cercano
    steer_chase_weakest: persigo al más débil
    when_always: estoy nadando
    when_sees: "veo {1}"
    when_senses: "noto {1}"
    when_at_least: "cuento al menos {1} veces {2}"
    when_near_wall: "hay una pared a menos de {1}"
    when_obstacle_ahead: "tengo una roca a menos de {1}"
    when_startled: alguien golpea el cristal
    when_tired: me canso
    when_resting: descanso
    when_carrying: llevo algo
    when_steered: alguien me guía
    when_sent: me mandan a un sitio
    when_above: "{1} pasa de {2}"
    when_below: "{1} baja de {2}"
    when_water_above: "el agua pasa de {1}"
    when_water_below: "el agua baja de {1}"
    when_trait_above: "nací con {1} por encima de {2}"
    when_trait_below: "nací con {1} por debajo de {2}"
    when_all: se cumple todo esto
    when_any: se cumple algo de esto
    when_not: "no ocurre esto: {1}"
    who_anything: cualquier cosa
    who_same_species: un pez como yo
    who_larger: algo grande
    who_threat: un peligro
    who_same_colour: algo de mi color
    who_prey: algo que cazo
    who_food: algo que como
    who_dead: algo muerto
    who_fleeing: algo que huye
    who_colour: "algo de color {1}"
    who_doing: "algo que está {1}"
    who_within: "algo a menos de {1}"
    who_beyond: "algo a más de {1}"
    who_all: todo esto a la vez
    who_any: algo de esto
    who_not: "todo menos {1}"
    doing_school: nadando en grupo
    doing_steered: siendo guiado
    doing_avoid_wall: evitando una pared
    doing_avoid_collision: esquivando
    measure_height: mi altura en el agua
    measure_light: la luz
    measure_health: mi salud
    measure_hunger: mi hambre
    measure_stamina: mi energía
    trait_aggression: fiereza
    trait_wall_distance: miedo a las paredes
    trait_fish_distance: necesidad de espacio
    trait_schooling: gusto por la compañía
    trait_twistedness: inquietud
    trait_appetite: apetito
    trait_sight: vista
    tag_fish: cualquier pez
    tag_schooling: un pez de cardumen
    tag_hunter: un cazador
    tag_food: comida para peces
    tag_vessel: una embarcación
    tag_mammal: un mamífero
    tag_ray: una raya
    tag_reptile: un reptil
    tag_giant: un gigante

    # Species, as they read after "When I see". One that is not here goes by its own name.
    species_angelfish: un pez ángel
    species_bat-ray: una raya murciélago
    species_crab: un cangrejo
    species_dolphin: un delfín
    species_feeder: el comedero
    species_flake: un copo de comida
    species_anchovy: una anchoa
    species_anthias: un anthias
    species_butterflyfish: un pez mariposa
    species_cleaner: un pez limpiador
    species_clownfish: un pez payaso
    species_fusilier: un fusilero
    species_leopard-shark: un tiburón leopardo
    species_manta: una mantarraya
    species_moray: una morena
    species_sea-lion: un león marino
    species_tang: un pez cirujano
    species_garibaldi: un garibaldi
    species_jellyfish: una medusa
    species_sardine: una sardina
    species_senorita: un pez señorita
    species_shark: un tiburón
    species_shell: una concha
    species_ship: un barco
    species_submarine: un submarino
    species_torpedo: un torpedo
    species_tuna: un atún
    species_turtle: una tortuga
    species_whale-shark: un tiburón ballena
