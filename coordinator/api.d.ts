// What the routes reply with. `npm run types` makes this file from GET /api/openapi.json.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Why a request failed. */
        ErrorReply: {
            error: string;
        };
        /** @description The health of the whole wall. */
        Status: {
            exhibit: string;
            state: components["schemas"]["WallState"];
            /** Format: uint64 */
            epoch: number;
            /** Format: uint64 */
            tick: number;
            /** Format: uint */
            population: number;
            /**
             * Format: double
             * @description As measured over the last two seconds.
             */
            ticks_per_second: number;
            /** Format: double */
            frames_per_second: number;
            /**
             * Format: uint32
             * @description The exhibit's tick rate, and the frame rate that suits its limit and the screens' refresh.
             */
            goal_ticks_per_second: number;
            /** Format: double */
            goal_frames_per_second: number;
            /**
             * Format: double
             * @description From the order for a step to the last answer, over the last thousand.
             */
            tick_p50_ms: number | null;
            /** Format: double */
            tick_p99_ms: number | null;
            /**
             * Format: double
             * @description The sum of those times, since this coordinator started.
             */
            seconds_in_ticks: number;
            /**
             * Format: double
             * @description The 99th percentile, over the last thousand inputs, of the time from reaching the coordinator to
             *     the end of the tick that applied it, and to the order to swap the first frame that showed it.
             */
            input_to_tank_ms: number | null;
            /** Format: double */
            input_to_screen_ms: number | null;
            /**
             * Format: double
             * @description The same as `input_to_screen_ms`, for probes that are timed all the while, even if nobody plays.
             */
            input_delay_ms: number | null;
            /**
             * Format: double
             * @description From the first node's swap to the last's, as the coordinator hears of them, over the last thousand.
             */
            skew_p99_ms: number | null;
            /**
             * Format: uint64
             * @description On the coordinator's links to the nodes, since it started.
             */
            sent_bytes: number;
            /** Format: uint64 */
            received_bytes: number;
            /**
             * Format: uint64
             * @description Messages that were malformed or not authentic, at the coordinator and the nodes together.
             */
            dropped_messages: number;
            quality: components["schemas"]["Quality"];
            checkpoint: components["schemas"]["CheckpointStatus"];
            species: components["schemas"]["SpeciesStatus"][];
            nodes: components["schemas"]["NodeStatus"][];
            panels: components["schemas"]["PanelStatus"][];
            stations: components["schemas"]["StationStatus"][];
            /**
             * Format: uint32
             * @description How many of visitors' drawings are swimming.
             * @default 0
             */
            drawings: number;
            /** @description The name of the show that is on. */
            show: string | null;
            show_progress: components["schemas"]["ShowProgress"] | null;
            projectors: components["schemas"]["ProjectorStatus"][];
            /** @description Null while OSC is off. */
            osc: components["schemas"]["OscStatus"] | null;
            /**
             * Format: uint
             * @description How many people, hands and fingers are at the glass. Where they are is never given.
             * @default 0
             */
            people: number;
            /** @default [] */
            sensors: components["schemas"]["SensorStatus"][];
            /** @description None, if all is well. */
            notices: components["schemas"]["Notice"][];
            /**
             * Format: uint64
             * @description Changes whenever anything in `GET /api/staff` does.
             */
            revision: number;
        };
        /** @description Whether the tank is ticking, and if not, why. */
        WallState: ("running" | "paused") | "waiting" | "starting" | "resting";
        /** @description How much detail is drawn. */
        Quality: ("medium" | "high") | "low";
        /** @description The newest whole checkpoint. */
        CheckpointStatus: {
            /** Format: uint64 */
            tick: number;
            state_hash: string;
        };
        /** @description Counted since the tank opened, up to the checkpoint. */
        SpeciesStatus: {
            name: string;
            /** Format: uint64 */
            born: number;
            /** Format: uint64 */
            meals: number;
            /**
             * Format: uint64
             * @description Deaths by a bite.
             */
            killed: number;
            /**
             * Format: uint64
             * @description Deaths from age, hunger or collisions.
             */
            died: number;
        };
        /** @description One rack PC. */
        NodeStatus: {
            name: string;
            state: components["schemas"]["NodeState"];
            /** Format: uint32 */
            creatures: number;
            /**
             * Format: double
             * @description Its CPU time for a tick, made more by what it spends on drawing. Balancing makes these equal.
             */
            work_ms: number;
            panels: string[];
            /** @description Those that have no screen, each with the cause. */
            dark_panels: {
                [key: string]: string;
            };
            /** @description Why it cannot draw at all. It goes on simulating its slab. */
            display_fault: string | null;
            /**
             * @description Its sound devices that will not play, each with the cause.
             * @default {}
             */
            silent_devices: {
                [key: string]: string;
            };
            /** @description Whether its CPU does its drawing. */
            software_opengl: boolean;
            /** @description Whether it has a screen besides its panels', and so cannot swap at the refresh. */
            may_tear: boolean;
            /** @description Whether it draws too slowly to be in the frame barrier. */
            behind: boolean;
            /**
             * Format: uint64
             * @description On all its links, since it started.
             */
            sent_bytes: number;
            /** Format: uint64 */
            received_bytes: number;
        };
        /** @description Whether a node is a member of the epoch, and if not, why. */
        NodeState: ("down" | "joining" | "up") | "cut_off" | "sitting_out";
        /** @description One panel's screen, and how its frames have gone. */
        PanelStatus: {
            name: string;
            node: string;
            /** @description The video output that it is on, while that has a screen. */
            output: string | null;
            /** Format: double */
            refresh_hz: number | null;
            /**
             * Format: uint64
             * @description How many frames it has drawn since the coordinator started.
             */
            frames: number;
            /**
             * Format: double
             * @description The time to draw it, without any wait for its screen, over the last thousand frames.
             */
            frame_p50_ms: number | null;
            /** Format: double */
            frame_p99_ms: number | null;
        };
        /** @description One station, and whoever is playing there. */
        StationStatus: {
            name: string;
            colour: components["schemas"]["Colour"];
            state: components["schemas"]["StationState"];
            /** @description Where its pad is, or was. */
            pad: components["schemas"]["PadSocket"] | null;
            /** @description The visitor's creature. */
            species: string | null;
            at: number[] | null;
        };
        /** @description A colour such as "#4a90c0". Put it in quotes: in YAML a bare # starts a comment. */
        Colour: string;
        /**
         * @description Whether a station can be played.
         * @enum {string}
         */
        StationState: "no_pad" | "unplugged" | "off" | "ready" | "playing";
        /** @description Where a pad is plugged in, as the staff page and `fishtank doctor` show it. */
        PadSocket: {
            /** @description A node's name, or `coordinator`. */
            pc: string;
            port: string;
        };
        /** @description How far the show that is on has got. */
        ShowProgress: {
            /** Format: float */
            seconds: number;
            /**
             * Format: uint
             * @description A lesson's step, counted from 1.
             */
            step: number | null;
            /** @description Why any of its cues are left out. */
            left_out: string[];
        };
        /** @description One projector, as it last answered. */
        ProjectorStatus: {
            name: string;
            /** @description Whether the opening hours call for it to be on. */
            wanted_on: boolean;
            /** @description Null until it has answered, and while it does not. */
            power: components["schemas"]["Power"] | null;
            /** @description For each lamp. A laser projector may report none. */
            lamp_hours: number[];
            /** @description The parts that it reports on: `fan`, `lamp`, `temperature`, `cover`, `filter` and `other`. */
            warnings: string[];
            errors: string[];
            /** @description Why it is not under control, in words that follow its name. */
            fault: string | null;
            /** @description Given whenever `fault` is. */
            fault_kind: components["schemas"]["FaultKind"] | null;
        };
        /**
         * @description What a projector says of its power.
         * @enum {string}
         */
        Power: "off" | "on" | "cooling" | "warming";
        /** @description What sort of fault a projector has, which decides the advice. */
        FaultKind: "not_answering" | "password" | "not_obeying";
        /** @description The OSC port, and what has come to it since the exhibit's `osc` last changed. */
        OscStatus: {
            /** @description The address, while the port is open. */
            listening: string | null;
            /** @description Why the port is not open. */
            fault: string | null;
            /**
             * Format: uint64
             * @description Packets from senders that the exhibit does not name, and the last such sender.
             */
            from_strangers: number;
            /** Format: ip */
            last_stranger: string | null;
            /**
             * Format: uint64
             * @description Commands that were carried out.
             */
            accepted: number;
            /**
             * Format: uint64
             * @description Commands that were sound but could not be carried out, and why the last could not.
             */
            refused: number;
            last_refusal: string | null;
            /**
             * Format: uint64
             * @description Packets that are not OSC, and messages that are not one of the three commands.
             */
            malformed: number;
            /**
             * Format: uint64
             * @description Commands that came too fast.
             */
            flooding: number;
        };
        /** @description One sensor, and what has come to its port since its entry in the exhibit last changed. */
        SensorStatus: {
            name: string;
            watches: components["schemas"]["Watched"];
            /** @description The address, while the port is open. */
            listening: string | null;
            /** @description Why the port is not open. */
            fault: string | null;
            /**
             * Format: uint64
             * @description Packets from senders that the exhibit does not name, and the last such sender.
             */
            from_strangers: number;
            /** Format: ip */
            last_stranger: string | null;
            /** @description Whether it has sent nothing for its `silent_after`, while the wall was open. */
            silent: boolean;
            /**
             * Format: uint64
             * @description Packets: those that were used, those that are not TUIO, and those that came too fast.
             */
            accepted: number;
            /** Format: uint64 */
            malformed: number;
            /** Format: uint64 */
            flooding: number;
            /**
             * Format: uint
             * @description How many of the people at the glass it reports.
             */
            people: number;
            /** @description Null unless staff are lining it up, or have just tried to. */
            lining_up: components["schemas"]["LiningUpStage"] | null;
        };
        /** @description The plane in which a sensor reports places. */
        Watched: "glass" | "floor";
        /** @description How the lining up of a sensor is going. */
        LiningUpStage: {
            /** @constant */
            stage: "ring";
            /** Format: uint */
            ring: number;
            /** Format: uint */
            rings: number;
        } | {
            /** @constant */
            stage: "done";
        } | {
            /** @constant */
            stage: "failed";
            cause: string;
        };
        /** @description Something that is wrong, in plain words. */
        Notice: {
            what: string;
            advice: string;
            /** @description Whether it raises the alert if it lasts. */
            serious: boolean;
        };
        /** @description What staff can change, and what they have. It changes only when `revision` does. */
        Overview: {
            /** Format: uint64 */
            revision: number;
            can_undo: boolean;
            /** @description What Undo would take back. */
            last_action: components["schemas"]["LastAction"] | null;
            /** @description Whether staff have paused the tank, even if it is outside its hours anyway. */
            paused: boolean;
            view: components["schemas"]["StaffView"];
            sent: components["schemas"]["SentCreatures"][];
            /** @description Whether the wall has a state folder, so that changes survive a restart. */
            keeps: boolean;
            has_food: boolean;
            /** @description Why the exhibit's file was refused, if the wall is running on an earlier one. */
            exhibit_fault: string | null;
            /** @description Added species whose files cannot be read. */
            unreadable: string[];
            /** @description Added species that the limit on species keeps out of the tank. */
            species_without_room: string[];
            settings: components["schemas"]["Settings"];
            hunting: boolean;
            water: components["schemas"]["WaterOverview"];
            /** @description As the exhibit gives them. */
            hours: {
                [key: string]: string;
            };
            /** @description The usual hours for each day, from today on. */
            week: components["schemas"]["DayHours"][];
            /** @description A time of day, such as "22:30". */
            stay_open_until: string | null;
            /** @description A time of day to offer for staying open. */
            stay_open_suggestion: string;
            sound: components["schemas"]["SoundOverview"];
            tank: components["schemas"]["TankBounds"];
            /** @description The width and height of the wall's picture, in any one unit. */
            wall_size: number[];
            /** @description The school that visitors turn. */
            school: components["schemas"]["SchoolOverview"] | null;
            /** @description The exhibit's species and the added ones, without the visitors' designs. */
            species: components["schemas"]["SpeciesOverview"][];
            panels: components["schemas"]["PanelOverview"][];
            supplied_presets: string[];
            presets: string[];
            shows: components["schemas"]["ShowsOverview"];
            /** @description The visitors' designs that are in the tank, the newest first. */
            designs: components["schemas"]["DesignOverview"][];
            /** @description Designs that are kept, but are out of the tank until there is room. */
            designs_without_room: components["schemas"]["DesignOverview"][];
            /** @description By the design's number. A design's picture changes when its look does. */
            design_looks: {
                [key: string]: components["schemas"]["Appearance"];
            };
        };
        /** @description The action that Undo would take back. */
        LastAction: {
            /**
             * Format: uint64
             * @description For `POST /api/undo/{number}`.
             */
            number: number;
            name: string;
        };
        /** @description How staff have asked for the tank to be shown. */
        StaffView: {
            /** @default null */
            pattern: components["schemas"]["TestPattern"] | null;
            /**
             * Format: uint32
             * @description The id of the creature whose mind the x-ray shows.
             * @default null
             */
            xray: number | null;
            /**
             * @description Left out, the exhibit's, or else the highest that the slowest node keeps up with.
             * @default null
             */
            quality: components["schemas"]["Quality"] | null;
        };
        /**
         * @description A test pattern for lining up the panels.
         * @enum {string}
         */
        TestPattern: "names" | "grid" | "ramps" | "grey" | "sweep";
        /** @description Creatures that staff have sent to a place. */
        SentCreatures: {
            species: string;
            /** Format: uint32 */
            count: number;
            at: number[];
        };
        /**
         * @description The values that staff have laid over the exhibit's. A setting outlives what it names, so that a species
         *     which is replaced or put back has its sliders again.
         */
        Settings: {
            /**
             * @description By species, and then by the name of the dial.
             * @default {}
             */
            dials: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /**
             * @description By species.
             * @default {}
             */
            population: {
                [key: string]: number;
            };
            /**
             * @description Any keys of the exhibit's `water`.
             * @default {}
             */
            water: {
                [key: string]: unknown;
            };
            /**
             * @description Whether hunters catch fish. If it is null, the exhibit decides.
             * @default null
             */
            hunting: boolean | null;
            /** @default false */
            visitors_locked: boolean;
            /**
             * @description By station. Only those that are off are listed.
             * @default {}
             */
            stations_off: {
                [key: string]: boolean;
            };
            /** @default blocks */
            unlocked: components["schemas"]["UnlockLevel"];
            /**
             * @description Whether each new drawing waits for staff. If it is null, the exhibit decides.
             * @default null
             */
            approve_drawings: boolean | null;
            /**
             * @description By panel.
             * @default {}
             */
            screens: {
                [key: string]: components["schemas"]["PanelAdjustment"];
            };
            /**
             * @description By sensor, the rings by which it was lined up.
             * @default {}
             */
            sensors: {
                [key: string]: components["schemas"]["SensedRing"][];
            };
            /**
             * @description The exhibit's species that staff have taken out of the tank.
             * @default []
             */
            removed: string[];
            /**
             * Format: int64
             * @description In seconds since 1970.
             * @default null
             */
            stay_open_until: number | null;
            /**
             * Format: float
             * @description From 0 to 1. If it is null, the exhibit decides.
             * @default null
             */
            volume: number | null;
            /** @default false */
            muted: boolean;
            /**
             * Format: int64
             * @description When the quiet hour ends, in seconds since 1970.
             * @default null
             */
            quiet_until: number | null;
        };
        /** @description How much of a mind visitors may make. */
        UnlockLevel: "weights" | "blocks" | "language";
        /** @description The part of a panel's alignment that can be set by touch. Where a value is null, the exhibit's holds. */
        PanelAdjustment: {
            /** @default null */
            corners: number[][] | null;
            /**
             * Format: float
             * @default null
             */
            gain: number | null;
            /** @default null */
            white: number[] | null;
        };
        /** @description A ring that was shown on the wall, and where the sensor saw it touched. */
        SensedRing: {
            /** @description A place on the glass, in metres. */
            ring: number[];
            /** @description As TUIO gives it. */
            sensed: number[];
        };
        /** @description The water as it is, and as the exhibit has it. */
        WaterOverview: {
            value: components["schemas"]["Water"];
            normal: components["schemas"]["Water"];
        };
        /** @description The water's movement, light and warmth. */
        Water: {
            /**
             * @description A steady flow, in metres a second.
             * @default [
             *       0,
             *       0,
             *       0
             *     ]
             */
            current: number[];
            /**
             * Format: float
             * @description The top speed of a swell that rocks the water from side to side, most strongly at the surface.
             * @default 0
             */
            surge: number;
            /**
             * Format: float
             * @description At the surface, from 0, night, to 1, noon. The sand gets 0.3 of it.
             * @default 1
             */
            light: number;
            /**
             * Format: uint32
             * @description If given, the light fades to night and back once in this many seconds.
             * @default null
             */
            day: number | null;
            /**
             * @description In degrees Celsius, at the sand and at the surface.
             * @default [
             *       12,
             *       16
             *     ]
             */
            temperature: number[];
        };
        /** @description The usual hours of one day of the week. */
        DayHours: {
            day: string;
            hours: string;
        };
        /** @description The volume, and the quiet hour. */
        SoundOverview: {
            /** Format: uint */
            speakers: number;
            /**
             * Format: float
             * @description As it is, even while the wall is muted, and as the exhibit has it.
             */
            volume: number;
            /** Format: float */
            normal_volume: number;
            /** @description A time of day, such as "11:30". */
            quiet_until: string | null;
        };
        /** @description The corners of the tank, in metres. */
        TankBounds: {
            min: number[];
            max: number[];
        };
        /** @description The species that visitors turn, and the rules that their three sliders scale. */
        SchoolOverview: {
            species: string;
            rules: string[];
        };
        /** @description A species, with its sliders. */
        SpeciesOverview: {
            name: string;
            colour: components["schemas"]["Colour"];
            /** @description Whether staff added it, or replaced the exhibit's. */
            added: boolean;
            /** @description Whether its count is a store that is let out a little at a time, as food is. */
            stowed: boolean;
            can_be_sent: boolean;
            count: components["schemas"]["CountSlider"];
            dials: components["schemas"]["DialSlider"][];
        };
        /** @description The slider for a species' count. `normal` is the count without the staff's setting. */
        CountSlider: {
            /** Format: uint32 */
            value: number;
            /** Format: uint32 */
            normal: number;
            /** Format: uint32 */
            max: number;
        };
        /** @description The slider for one dial. `normal` is the value in the species' file. */
        DialSlider: {
            name: string;
            goal: string | null;
            unit: components["schemas"]["Unit"];
            /** Format: float */
            value: number;
            /** Format: float */
            normal: number;
            /** Format: float */
            min: number;
            /** Format: float */
            max: number;
        };
        /**
         * @description What a dial's number measures.
         * @enum {string}
         */
        Unit: "weight" | "metres" | "degrees";
        /** @description A panel, and the part of its alignment that can be set by touch. */
        PanelOverview: {
            name: string;
            /** @description Where it lies in the wall's picture, as shares of that. */
            corner: number[];
            size: number[];
            pixels: number[];
            corners: number[][];
            /** Format: float */
            gain: number;
            white: number[];
        };
        /** @description The shows that staff can start, and those that start by themselves. */
        ShowsOverview: {
            all: components["schemas"]["ShowOverview"][];
            /** @description Today's timetable. */
            today: components["schemas"]["ShowingOverview"][];
            /** @description The show that the wall plays when it is left alone. */
            when_idle: string | null;
        };
        /** @description One show. */
        ShowOverview: {
            name: string;
            about: string;
            /** Format: float */
            seconds: number;
            /** @description The guide's note for each step of a lesson. */
            steps: string[];
        };
        /** @description A show on the timetable. */
        ShowingOverview: {
            show: string;
            /** @description Such as "14:30". */
            at: string;
        };
        /** @description A visitor's design, with where and when it was last changed. */
        DesignOverview: {
            /** Format: uint64 */
            number: number;
            name: string;
            station: string;
            day: string;
        };
        /** @description The parts and colours of a visitor's fish. */
        Appearance: {
            shape: string;
            fins: string;
            pattern: string;
            /** @description Of the body, the fins and the pattern. */
            colours: components["schemas"]["Colour"][];
        };
        /** @description What a species' creatures are doing together. */
        SpeciesOrder: {
            /** @description What the most are doing. It is `scatter` unless half are in groups. */
            emerging: components["schemas"]["Formation"];
            /** Format: uint */
            living: number;
            /**
             * Format: float
             * @description The share that are in a group: the sum of the next three.
             */
            together: number;
            /**
             * Format: float
             * @description The share that are in schools.
             */
            schooling: number;
            /**
             * Format: float
             * @description The share that are in groups with a polarisation under 0.35 and a rotation over 0.65.
             */
            milling: number;
            /**
             * Format: float
             * @description The share that are in swarms.
             */
            swarming: number;
            /**
             * Format: float
             * @description How well each is lined up with its nearest neighbours.
             */
            alignment: number;
            /**
             * Format: float
             * @description How much each group heads one way, weighted by its size.
             */
            polarisation: number;
            /**
             * Format: float
             * @description How much each group circles, weighted by its size.
             */
            rotation: number;
            /** Format: uint */
            group_count: number;
            /** @description The 16 largest, in order. */
            groups: components["schemas"]["Group"][];
            /**
             * Format: uint64
             * @description The tick of the checkpoint that was measured.
             */
            tick: number;
        };
        /**
         * @description What some creatures are doing together. A `school` swims one way with its neighbours, a `mill` circles, a
         *     `swarm` stays close with no order, and a `scatter` is in no group. A species is `still` if most of it is not
         *     swimming, and `few` if it has under three alive.
         * @enum {string}
         */
        Formation: "school" | "mill" | "swarm" | "scatter" | "still" | "few";
        /** @description One school, mill or swarm. */
        Group: {
            formation: components["schemas"]["Formation"];
            /** Format: uint */
            count: number;
            /** @description In metres. */
            centre: number[];
            /**
             * Format: float
             * @description The root mean square of its members' distances from the centre, in metres.
             */
            radius: number;
            /** Format: float */
            polarisation: number;
            /** Format: float */
            rotation: number;
            /** @description Null unless it is a mill. */
            turning: components["schemas"]["Turning"] | null;
        };
        /**
         * @description Which way a mill turns, seen from above.
         * @enum {string}
         */
        Turning: "clockwise" | "anticlockwise";
        /** @description The slabs and a sample of the living creatures. Places are in metres. */
        TankMap: {
            slabs: components["schemas"]["MapSlab"][];
            species: components["schemas"]["MapSpecies"][];
            /** @description The closed outline of each panel. A dome has its rim. */
            screens: number[][][];
            /** @description Given if the tank reaches round the room. */
            room: components["schemas"]["MapRoom"] | null;
            /** @description Whether the tank's ends are joined. */
            wraps: boolean;
        };
        /** @description The box around the part of the tank that one node owns. */
        MapSlab: {
            node: string;
            min: number[];
            max: number[];
        };
        /** @description Where some creatures of one species are, to the centimetre. */
        MapSpecies: {
            name: string;
            /** Format: float */
            length: number;
            dots: number[][];
        };
        /** @description The outlines of two cuts through the middle of the room, as far as it is in the tank. */
        MapRoom: {
            from_front: number[][];
            from_above: number[][];
        };
        /** @description What a staff action did. */
        Confirmation: {
            /** @description In words for staff. If the tank is not running, it also says when the change will show. */
            message: string;
            /**
             * Format: uint32
             * @description How many creatures were let out, sent or called off.
             */
            count?: number | null;
            /** @description The species that was added or replaced. */
            name?: string | null;
        };
        /** @description Every drawing that the wall keeps, the newest first. */
        DrawingsOverview: {
            /** @description Whether new ones wait for staff. */
            approve: boolean;
            /**
             * Format: uint32
             * @description How many swim at once.
             */
            most: number;
            /** Format: float */
            keep_days: number;
            drawings: components["schemas"]["DrawingOverview"][];
        };
        /** @description One drawing, for staff. */
        DrawingOverview: {
            /** Format: uint64 */
            number: number;
            species: string;
            nature: components["schemas"]["Nature"];
            station: string;
            state: components["schemas"]["DrawingState"];
            /**
             * Format: int64
             * @description In seconds since 1970.
             */
            made_at: number;
            /** Format: int64 */
            expires_at: number;
            /**
             * Format: float
             * @description Its width over its height, to which its picture has to be stretched.
             */
            aspect: number;
        };
        /** @description The boxes that were ticked on a colouring sheet. `None` is neither of a pair, or both. */
        Nature: {
            boldness: components["schemas"]["Boldness"] | null;
            company: components["schemas"]["Company"] | null;
        };
        /**
         * @description How a drawing takes to danger and to the glass.
         * @enum {string}
         */
        Boldness: "shy" | "bold";
        /**
         * @description How a drawing takes to its own species.
         * @enum {string}
         */
        Company: "sociable" | "loner";
        /** @description Where a drawing is. */
        DrawingState: ("swimming" | "erased") | "waiting" | "pending";
        /** @description A model at its middle level of detail. */
        ModelPreview: {
            report: components["schemas"]["ModelReport"];
            /** @description For each triangle: red, green and blue. */
            colours: number[][];
            /** @description For each pose of its stroke, each triangle's corners: forward, up and to the right, in thousandths of its length. */
            poses: number[][][][];
        };
        /** @description What was made of a model's file, for its user to read. */
        ModelReport: {
            file: string;
            /**
             * Format: uint
             * @description How many the file has.
             */
            triangles: number;
            /** @description How many each level of detail has, from the finest. */
            levels: number[];
            /** @description For an animal, the directions in the file of its nose and its back. */
            forward_and_up: components["schemas"]["Axis"][] | null;
            /** @description The animation that it plays, and all that the file has. */
            animation: string | null;
            animations: string[];
            /** @description Each thing in the file that is not drawn as the file says. */
            left_out: string[];
        };
        /**
         * @description A direction in a model's own file.
         * @enum {string}
         */
        Axis: "+x" | "-x" | "+y" | "-y" | "+z" | "-z";
        /** @description What a visitor's page has to follow from moment to moment. */
        VisitorState: {
            /**
             * Format: uint64
             * @description It changes whenever the choices may have.
             */
            revision: number;
            /** @description Whether staff have locked the controls, or the tank is not running or is behind a test pattern. */
            locked: boolean;
            /** @description Whether the tank is ticking. */
            running: boolean;
            stations_off: string[];
            unlocked: components["schemas"]["UnlockLevel"];
            /** @description For separation, alignment and cohesion, each from -1 to 1. */
            offsets: number[];
            /** @description What the school is doing, or null if the tank has no school to turn, or too few of it are swimming. */
            emerging: string | null;
            /** @description The numbers of the designs that are in the tank. */
            designs: number[];
        };
        /** @description What a visitor can choose from. */
        VisitorChoices: {
            /** @description By language code. */
            words: {
                [key: string]: components["schemas"]["Words"];
            };
            stations: components["schemas"]["StationChoice"][];
            /** @description The species that a rule can name. */
            species: components["schemas"]["SpeciesChoice"][];
            /**
             * Format: uint32
             * @description How many fish of a design are released.
             */
            school_size: number;
            shapes: string[];
            fins: string[];
            patterns: string[];
            limits: components["schemas"]["DesignLimits"];
            drawings: components["schemas"]["DrawingChoices"];
        };
        /** @description The page's texts in one language, and the lists from which a fish is named. */
        Words: {
            first_names: string[];
            last_names: string[];
            text: {
                [key: string]: string;
            };
        };
        /** @description A station at which a page can stand. */
        StationChoice: {
            name: string;
            colour: components["schemas"]["Colour"];
        };
        /** @description A species that is in the tank. Its length is in metres. */
        SpeciesChoice: {
            name: string;
            tags: string[];
            /** Format: float */
            length: number;
        };
        /** @description The most that one design may have. */
        DesignLimits: {
            /** Format: uint */
            rules: number;
            /** Format: uint */
            goals: number;
            /**
             * Format: uint
             * @description Predicates and conditions, counting those inside `all`, `any` and `not`.
             */
            terms: number;
            /** Format: float */
            weight: number;
            /** @description The only distances that a rule may name, in metres. */
            distances: number[];
        };
        /** @description What the page for drawings has to know. */
        DrawingChoices: {
            enabled: boolean;
            /**
             * Format: float
             * @description After how many days a drawing is erased.
             */
            keep_days: number;
            /**
             * Format: uint
             * @description The limit on a photograph.
             */
            most_bytes: number;
        };
        /** @description The design that was released or changed. */
        ReleaseReply: {
            /** Format: uint64 */
            number: number;
            name: string;
        };
        /** @description The drawing that a sheet has given. */
        DrawingReply: {
            /** Format: uint64 */
            number: number;
            /** @description False if the same sheet had already been taken. Nothing has then changed. */
            new: boolean;
            state: components["schemas"]["DrawingState"];
            /** @description Null once it has been erased. */
            species: string | null;
            nature: components["schemas"]["Nature"] | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type ErrorReply = components['schemas']['ErrorReply'];
export type Status = components['schemas']['Status'];
export type WallState = components['schemas']['WallState'];
export type Quality = components['schemas']['Quality'];
export type CheckpointStatus = components['schemas']['CheckpointStatus'];
export type SpeciesStatus = components['schemas']['SpeciesStatus'];
export type NodeStatus = components['schemas']['NodeStatus'];
export type NodeState = components['schemas']['NodeState'];
export type PanelStatus = components['schemas']['PanelStatus'];
export type StationStatus = components['schemas']['StationStatus'];
export type Colour = components['schemas']['Colour'];
export type StationState = components['schemas']['StationState'];
export type PadSocket = components['schemas']['PadSocket'];
export type ShowProgress = components['schemas']['ShowProgress'];
export type ProjectorStatus = components['schemas']['ProjectorStatus'];
export type Power = components['schemas']['Power'];
export type FaultKind = components['schemas']['FaultKind'];
export type OscStatus = components['schemas']['OscStatus'];
export type SensorStatus = components['schemas']['SensorStatus'];
export type Watched = components['schemas']['Watched'];
export type LiningUpStage = components['schemas']['LiningUpStage'];
export type Notice = components['schemas']['Notice'];
export type Overview = components['schemas']['Overview'];
export type LastAction = components['schemas']['LastAction'];
export type StaffView = components['schemas']['StaffView'];
export type TestPattern = components['schemas']['TestPattern'];
export type SentCreatures = components['schemas']['SentCreatures'];
export type Settings = components['schemas']['Settings'];
export type UnlockLevel = components['schemas']['UnlockLevel'];
export type PanelAdjustment = components['schemas']['PanelAdjustment'];
export type SensedRing = components['schemas']['SensedRing'];
export type WaterOverview = components['schemas']['WaterOverview'];
export type Water = components['schemas']['Water'];
export type DayHours = components['schemas']['DayHours'];
export type SoundOverview = components['schemas']['SoundOverview'];
export type TankBounds = components['schemas']['TankBounds'];
export type SchoolOverview = components['schemas']['SchoolOverview'];
export type SpeciesOverview = components['schemas']['SpeciesOverview'];
export type CountSlider = components['schemas']['CountSlider'];
export type DialSlider = components['schemas']['DialSlider'];
export type Unit = components['schemas']['Unit'];
export type PanelOverview = components['schemas']['PanelOverview'];
export type ShowsOverview = components['schemas']['ShowsOverview'];
export type ShowOverview = components['schemas']['ShowOverview'];
export type ShowingOverview = components['schemas']['ShowingOverview'];
export type DesignOverview = components['schemas']['DesignOverview'];
export type Appearance = components['schemas']['Appearance'];
export type SpeciesOrder = components['schemas']['SpeciesOrder'];
export type Formation = components['schemas']['Formation'];
export type Group = components['schemas']['Group'];
export type Turning = components['schemas']['Turning'];
export type TankMap = components['schemas']['TankMap'];
export type MapSlab = components['schemas']['MapSlab'];
export type MapSpecies = components['schemas']['MapSpecies'];
export type MapRoom = components['schemas']['MapRoom'];
export type Confirmation = components['schemas']['Confirmation'];
export type DrawingsOverview = components['schemas']['DrawingsOverview'];
export type DrawingOverview = components['schemas']['DrawingOverview'];
export type Nature = components['schemas']['Nature'];
export type Boldness = components['schemas']['Boldness'];
export type Company = components['schemas']['Company'];
export type DrawingState = components['schemas']['DrawingState'];
export type ModelPreview = components['schemas']['ModelPreview'];
export type ModelReport = components['schemas']['ModelReport'];
export type Axis = components['schemas']['Axis'];
export type VisitorState = components['schemas']['VisitorState'];
export type VisitorChoices = components['schemas']['VisitorChoices'];
export type Words = components['schemas']['Words'];
export type StationChoice = components['schemas']['StationChoice'];
export type SpeciesChoice = components['schemas']['SpeciesChoice'];
export type DesignLimits = components['schemas']['DesignLimits'];
export type DrawingChoices = components['schemas']['DrawingChoices'];
export type ReleaseReply = components['schemas']['ReleaseReply'];
export type DrawingReply = components['schemas']['DrawingReply'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
