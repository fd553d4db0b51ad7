// English words by concept. `_` joins the words of a phrase. Apostrophes are left out, and endings are found by rule.
import type { Concept } from './concept.ts';

export const ENGLISH_WORDS: Record<Concept, string> = {
  filler: `a an the is are am be been being was were do does did doing done have has had having got get gets getting go
    goes going gone went come came seem seems look_like looks looking_like appear appears can could would will shall may
    might must should i im ive id me my mine we us our ours you u ur your youre s re ve ll d m please pls plz kindly
    just really actually exactly basically honestly seriously literally even ever still yet again now right_now rn atm
    currently current at_the_moment at_present presently today tonight this_morning lately recently recent latest
    already so so_much very too quite pretty super totally completely constantly always all_the_time suddenly all_of_a_sudden
    randomly anyway anyways then well hmm hm um uh oh ah ugh argh wow wtf lol omg damn dammit damned fuck fucking shit hell
    heck bloody crap freaking stupid on_earth dude man mate bro guys team_mate bot buddy sorry oops wait hang_on hold_on nvm
    nevermind never_mind btw by_the_way fyi quick quickly quick_question question asap urgently real tell say said know
    wonder wondering curious want wanna need like let lets try trying think thought guess idea ideas clue chance
    dont_know do_not_know not_sure no_idea dont_understand dont_get idk or_not but to at as from up_to out some
    something somebody someone thing things stuff bit little lot kind_of sort_of maybe perhaps probably possibly likely
    main underlying actual specific specifically exact simple simply short brief briefly only whether if able possible
    there_is there_are is_there are_there theres isnt_it right mean_to i_mean i_meant meant instead rather back_to
    switch_to move_on_to moving_on go_back_to exist exists present live seeing see find found read make made take
    k8s kubernetes kube kubectl properly correctly at_all anymore any_more so_far first_of_all one_more_time one_more_thing one_sec paged got_paged woke_up once_more
    who_knows help_me_understand understand figure_out work_out find_out total in_total overall_number name names
    called named label labels labeled labelled selector matching match tagged sorted sort order rank ranked behind
    experiencing reporting showing hitting throwing throws returning giving saying says complaining customers_say users_say
    tho though although anyhow actual obviously apparently clearly definitely certainly basically mostly almost nearly often
    alright_so okay_so ok_so ok_then gonna gotta gimme lemme kinda sorta dunno ya_know you_know sir folks boss
    hear heard told noticed notice remind confirm verify double_check make_sure ask asking asked answer pull_up bring_up
    fetch grab tldr tl_dr in_short in_plain_english plain_english one_line properly supposed_to going_to trying_to
    best easiest fastest quickest proper good_way big major minor particular in_particular right_away immediately
    at_this_point these_days as_of_now over_there over end_up ended_up set_up sitting stay stays staying become became
    customers users people`,
  preposition: 'in inside within of for with w about on under regarding around into across among per by',
  or: 'or',
  and: 'and plus',
  also: 'what_about how_about wbu also same same_for same_thing same_question likewise as_well',
  not: `not no non never isnt arent wasnt werent dont doesnt didnt wont cant cannot couldnt havent hasnt aint without
    no_longer zero free_of forget forget_about ignore skip instead_of rather_than`,
  yes: 'yes yeah yep yup ya yea y sure correct that_one go_ahead thats_it thats_right',
  thanks: 'thanks thank_you thx ty cheers got_it cool great nice perfect bye goodbye good_night noted makes_sense lgtm',
  greeting: 'hi hello hey yo good_morning good_evening how_are_you',
  help: 'help commands what_can_you_do what_can_i_ask what_do_you_do who_are_you how_do_i_use_you how_do_you_work',
  it: 'it its itself this that these those they them their theirs thats theyre',
  here: 'here there',
  all: 'all every each whole entire any_of_the',
  everywhere: `everywhere anywhere everything overall globally cluster_wide in_general elsewhere anywhere_else
    somewhere_else system platform prod production`,
  else: 'else other others another rest',
  any: 'any anything anyone anybody nothing none',
  what: 'what whats wat wht wut whatre',
  which: 'which list ls enumerate ones one',
  look: 'show display give print view check look look_at look_into take_a_look have_a_look inspect examine',
  count: 'how_many how_much count number amount times',
  who: 'who whos whom whose',
  how: 'how how_to how_do how_can how_should how_would steps way',
  define: 'what_is_a what_is_an whats_a whats_an mean means meaning define definition how_does difference',
  why: `why how_come cause causes caused causing root_cause root rca reason reasons culprit blame evidence proof explain
    explanation elaborate details detail more tell_me_more dig_deeper deeper go_on how_do_you_know are_you_sure
    because due_to how_so diagnosis analysis`,
  happened: 'happened happen happens happening the_matter matter the_deal whats_up what_is_up up_with whats_with',
  diagnose: 'diagnose investigate troubleshoot debug analyze analyse triage recheck check_again look_again',
  fix: `fix fixing repair remediate remediation remedy solve solution mitigate mitigation workaround recover restore
    recommend recommendation suggest suggestion advice advise next_step next_steps what_now now_what what_next whats_next
    what_to_do what_should_i_do what_should_we_do what_do_i_do what_do_we_do what_can_i_do what_can_we_do should_i_do
    should_we_do do_about deal_with handle sort_it_out bring_it_back get_it_back get_it_working make_it_work make_it_stop
    stop_it_from stop_it plan what_command which_command the_command options action actions get_rid_of unbreak unblock rectify`,
  impact: 'impact impacts impacted affect affects affected blast_radius how_bad how_serious how_severe',
  changes:
    'change changes changed deployed released rollouts releases deploys rolled_out whats_new what_is_new someone_deploy somebody_deploy anyone_deploy anybody_deploy deploy_something deploy_anything push_something push_anything pushed shipped modified',
  status: `status state health going_on how_is hows how_are situation summary summarize summarise overview sitrep condition
    how_it_is hold_up holding_up`,
  progress: `progress update updates news acked acknowledged assigned assignee silenced snoozed escalated approved
    working_on someone_on_it anyone_on_it somebody_on_it anybody_on_it looking_at handling looking_into where_are_we where_do_we_stand`,
  history: `history historical before similar previous previously past last_time how_often in_the_past earlier recurring
    first_time seen_this seen_it seen_that ever_happened ever_seen repeat_offender`,
  seen: 'seen saw occur occurred occurs cases case',
  runbook: 'runbook playbook sop doc docs documentation wiki guide manual knowledge_base kb',
  duty: `on_call on_duty duty rota dod on_shift pager owns owner owners responsible in_charge contact who_do_i_page
    who_to_page who_should_i_page who_do_i_call who_should_i_call who_to_call who_should_i_ping who_do_i_ping
    who_should_i_wake`,
  team: 'team teams primary secondary lead engineer person holding carrying covering',
  incidents: 'incident incidents tickets',
  alerts: 'alert alerts alarm alarms alerting firing fire fires fired pages paging on_fire',
  open: 'open unresolved ongoing outstanding active in_progress',
  critical: 'critical crit urgent severe serious p0 p1 sev1',
  warning: 'warning warnings warn',
  info: 'info informational',
  good: `ok okay fine healthy ready running run runs up good alright all_right normal normally working work works alive
    available stable happy green fixed resolved recovered solved back back_up better start starts started starting
    come_up coming_up respond responding reachable serving online`,
  bad: `wrong problem problems issue issues fault faults faulty trouble troubled fail fails failed failing failure failures
    broken broke break breaking down dead die died dies dying unhealthy unready unavailable unreachable unresponsive
    unstable unhappy bad stuck hanging hung degraded outage flaky flapping sick red off offline weird odd strange
    abnormal acting_up acting misbehaving busted borked screwed messed_up fucked killed killing blowing_up falling_over
    fell_over on_the_floor attention worry worried struggling refused refusing`,
  slow: 'slow slowly slowness sluggish laggy lagging timeout timeouts timing_out timed_out times_out',
  errors: 'error errors erroring errored exception exceptions 5xx 500 500s 502 502s 503 503s 504 504s',
  pending: 'pending unscheduled unschedulable waiting',
  restarting: 'restarting restarts restarted crash crashes crashed crashing looping bouncing rebooting',
  restart: 'restart reboot bounce',
  keeps: 'keep keeps kept',
  crashLoop: 'crashloopbackoff crash_loop crash_looping clbo',
  outOfMemory: 'oom oomkilled oomed ooming ooms oomkill out_of_memory',
  imagePull: 'imagepullbackoff errimagepull image_pull pull_the_image pull_image pull_its_image',
  evicted: 'evicted eviction evictions',
  pod: 'pod container replica instance po',
  pods: 'pods containers replicas instances podz',
  node: 'node host machine server',
  nodes: 'nodes hosts machines servers',
  deployment: 'deployment',
  deployments: 'deployments',
  statefulSets: 'statefulset statefulsets sts',
  daemonSets: 'daemonset daemonsets ds',
  service: 'service svc',
  services: 'services svcs',
  workload: 'workload app application',
  workloads: 'workloads apps applications',
  namespace: 'namespace ns n',
  namespaces: 'namespaces',
  cluster: 'cluster',
  allClusters:
    'all_clusters all_the_clusters all_our_clusters every_cluster each_cluster across_clusters across_the_clusters',
  cpu: 'cpu cpus processor cores',
  memory: 'memory mem ram',
  disk: 'disk disks storage disk_space space filesystem volume volumes',
  resources: 'resource resources',
  latency: 'latency latencies response_time response_times how_slow how_fast rt',
  slowest: 'slowest',
  errorRate: 'error_rate error_rates failure_rate error_ratio error_percentage 5xx_rate',
  traffic: 'traffic qps rps tps throughput request_rate requests requests_per_second',
  usage: `usage use uses used using utilization utilisation consumption consume consumes consuming eat eats eating taking
    percent percentage rate level high low full free left remaining busy load average avg how_high how_full how_busy
    metrics numbers spiking spike running_out running_low`,
  most: 'most top highest biggest largest heaviest busiest hottest fullest worst hog hogs hogging hungriest',
  least: 'least lowest smallest bottom',
  command: 'ack acknowledge assign snooze silence mute page escalate approve reject',
  resolve: 'resolve',
  beyond: `log logs yesterday tomorrow ago last next since until when where week month hour hours minute minutes day days
    night than except excluding besides apart outside other_than compare versus vs limit limits image version config yaml events ip port
    ports first second third delete scale rollback roll_back revert deploy create kill drain cordon upgrade increase
    p50 p90 p95 p99 peak trend closed cost safe how_long same_cause same_reason same_root_cause same_issue same_problem related
    cpu_request cpu_requests memory_request memory_requests mem_request mem_requests resource_requests`,
};
