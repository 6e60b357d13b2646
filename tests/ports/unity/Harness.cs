// Its first argument is the kind of body: controller, rigid or 2d. With no other, it takes ticks on
// its input and sends its queries and verdicts to its output. With a folder, it runs that kind's
// usage example on a floor and records that there. With a third, it slides or walks down two steps.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Groundbench;
using UnityEngine;

static class Harness
{
    static readonly BinaryReader Input = new BinaryReader(new BufferedStream(Console.OpenStandardInput()));
    static readonly BinaryWriter Output = new BinaryWriter(new BufferedStream(Console.OpenStandardOutput()));

    static long allocatedByStreams;

    // Mono's streams allocate, and the check calls them for each query.
    static long AllocatedByCheck() => GC.GetAllocatedBytesForCurrentThread() - allocatedByStreams;

    static Vector3 ReadVector() => new Vector3(Input.ReadSingle(), Input.ReadSingle(), Input.ReadSingle());

    static void Write(Vector3 vector)
    {
        Output.Write(vector.x);
        Output.Write(vector.y);
        Output.Write(vector.z);
    }

    static void Send(float kind, Vector3 origin, Vector3 direction, Vector3 numbers, float length = 0f)
    {
        Output.Write(kind);
        Write(origin);
        Write(direction);
        Write(numbers);
        Output.Write(length);
        Output.Flush();
    }

    static RaycastHit? AskEngine(byte kind, Vector3 origin, Vector3 half, Vector3 direction, float length)
    {
        long before = AllocatedByCheck();
        Send(kind, origin, direction, half, length);
        var hit = new RaycastHit { distance = Input.ReadSingle(), point = ReadVector(), normal = ReadVector() };
        allocatedByStreams += AllocatedByCheck() - before;
        return hit.distance < 0f ? (RaycastHit?)null : hit;
    }

    static RaycastHit? AskFloor(byte kind, Vector3 origin, Vector3 half, Vector3 direction, float length) =>
        origin.y - half.y - CharacterController.Floor > length ? (RaycastHit?)null
        : new RaycastHit { distance = origin.y - half.y - CharacterController.Floor, point = new Vector3(origin.x, CharacterController.Floor, origin.z), normal = Vector3.up };

    static void Call(Component component, string method, params object[] arguments) =>
        component.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(component, arguments);

    static void Assemble(params Component[] components)
    {
        var player = new GameObject { components = components };
        foreach (var each in components) each.gameObject = player;
        foreach (var each in components) Call(each, "Awake");
    }

    // A character, placed by its feet.
    sealed class Player
    {
        public GroundCheckBase check;
        public Component body, rigid;

        public Player(string kind)
        {
            var shape = new GroundSettings().shape;
            if (kind == "controller")
            {
                check = new GroundCheck();
                var settings = check.settings;
                body = new CharacterController { radius = settings.radius, skinWidth = settings.skin, slopeLimit = settings.slopeLimit, center = Vector3.up };
                rigid = new Component();
            }
            else if (kind == "rigid")
            {
                check = new RigidbodyGroundCheck();
                body = shape == BodyShape.Box ? new BoxCollider() : shape == BodyShape.Cylinder ? (Collider)new MeshCollider() : new CapsuleCollider();
                rigid = new Rigidbody();
            }
            else
            {
                check = new GroundCheck2D();
                body = shape == BodyShape.Box ? new BoxCollider2D() : new Collider2D();
                rigid = new Rigidbody2D();
            }
            Physics.Character = body as Collider;
            Physics2D.Character = body as Collider2D;
        }

        public void Place(Vector3 feet, bool below)
        {
            var extents = new Vector3(check.settings.radius, check.settings.height / 2f, check.settings.radius);
            var bounds = new Bounds { center = feet + Vector3.up * extents.y, extents = extents };
            body.transform.position = feet;
            if (body is Collider solid) solid.bounds = bounds;
            if (body is Collider2D flat)
            {
                flat.bounds = bounds;
                flat.IsOnSomething = below;
            }
            if (below) Call(check, "OnCollisionStay", new Collision());
        }

        public void AfterMove(bool below, float deltaTime)
        {
            (check as GroundCheck)?.AfterMove(below ? CollisionFlags.Below : CollisionFlags.None, deltaTime);
            (check as RigidbodyGroundCheck)?.AfterMove(deltaTime);
            (check as GroundCheck2D)?.AfterMove(deltaTime);
        }
    }

    static void Serve(Player player)
    {
        Physics.Ask = AskEngine;
        var check = player.check;
        // Our bodies have a skin, which Unity's rigid ones lack.
        check.readBody = check is GroundCheck;
        Assemble(player.body, player.rigid, check);
        // The first message makes the streams' buffers.
        Send(0f, Vector3.zero, Vector3.zero, Vector3.zero);
        for (float deltaTime; (deltaTime = Input.ReadSingle()) >= 0f;)
        {
            var feet = ReadVector();
            bool below = Input.ReadSingle() > 0f, ownFlag = Input.ReadSingle() > 0f;
            player.Place(feet, below);
            if (player.body is CharacterController controller) controller.isGrounded = ownFlag;
            if (Input.ReadSingle() > 0f) check.NoteJump();
            if (Input.ReadSingle() > 0f) check.NoteTeleport();
            long before = AllocatedByCheck();
            player.AfterMove(below, deltaTime);
            long allocated = AllocatedByCheck() - before;
            Send(0f, Vector3.zero, Vector3.zero, new Vector3(check.IsGrounded ? 1f : 0f, check.IsFirm ? 1f : 0f, allocated));
        }
    }

    static Component[] Level()
    {
        var mesh = new Mesh { vertices = new[] { new Vector3(2f, 0f, -9f), new Vector3(2f, 0f, 9f), new Vector3(5f, 0f, 0f) }, triangles = new[] { 0, 1, 2 } };
        var terrain = new TerrainCollider { terrainData = new TerrainData { heightmapResolution = 3, heightmapScale = new Vector3(2.5f, 1f, 2.5f) } };
        terrain.transform.position = new Vector3(4.5f, 0f, -2.5f);
        var box = new BoxCollider { center = Vector3.down * 0.5f, size = new Vector3(4.5f, 1f, 4.5f) };
        var slab = new Collider2D { Kind = PhysicsShapeType2D.Polygon, Points = new[] { new Vector2(-2f, 0f), new Vector2(-2f, -1f), new Vector2(3f, -1f), new Vector2(3f, 0f) } };
        var line = new Collider2D { Kind = PhysicsShapeType2D.Edges, Points = new[] { new Vector2(0f, 0f), new Vector2(4f, 0f), new Vector2(9f, 0f) } };
        line.transform.position = new Vector3(3f, 0f, 0f);
        return new Component[] { box, new MeshCollider { sharedMesh = mesh }, terrain, slab, line };
    }

    static bool IsPressed(int frame) => frame == 60 || frame == 61 || frame == 150;

    static void RecordController(CharacterController body, GroundCheckBase check)
    {
        body.center = Vector3.zero;
        var recorder = new GroundRecorder();
        var usage = new Usage { walk = new Vector3(2f, 0f, 0f) };
        Assemble(body, check, recorder, usage);
        Call(recorder, "Start");
        for (int frame = 0; frame < 240; frame++)
        {
            Time.timeAsDouble += Time.deltaTime;
            usage.jumpPressed = IsPressed(frame);
            bool jumped = usage.jumpPressed && check.IsGrounded;
            Call(usage, "Update");
            for (int call = 0; call < (frame == 9 ? 2 : 1); call++)
                recorder.Record(usage.walk * Time.deltaTime, body.isGrounded ? CollisionFlags.Below : CollisionFlags.None, jumped, check.IsGrounded);
        }
        Call(recorder, "OnDestroy");
    }

    static void RecordRigid(Player player)
    {
        GroundRecorderBase recorder = player.rigid is Rigidbody ? (GroundRecorderBase)new GroundRecorder() : new GroundRecorder2D();
        Component usage = player.rigid is Rigidbody ? (Component)new UsageRigidbody() : new Usage2D();
        Assemble(player.body, player.rigid, player.check, recorder, usage);
        Call(recorder, "Start");
        var field = player.rigid.GetType().GetField("Velocity");
        float rest = player.rigid is Rigidbody ? 0f : Physics2D.defaultContactOffset;
        var feet = Vector3.up * rest;
        for (int frame = 0; frame < 240; frame++)
        {
            Time.timeAsDouble += Time.deltaTime;
            player.Place(feet, feet.y <= rest);
            usage.GetType().GetField("jumpPressed").SetValue(usage, IsPressed(frame));
            Call(usage, "FixedUpdate");
            float rise = ((Vector3)field.GetValue(player.rigid)).y;
            bool jumped = rise > 4.99f;
            recorder.Record(jumped, jumped || player.check.IsGrounded);
            rise -= player.check.settings.gravity * Time.deltaTime;
            feet = new Vector3(feet.x + 2f * Time.deltaTime, Mathf.Max(feet.y + rise * Time.deltaTime, rest), 0f);
            field.SetValue(player.rigid, Vector3.up * (feet.y <= rest ? 0f : rise));
        }
        Call(recorder, "OnDestroy");
    }

    // Prints a 1 for each frame on its feet, while the floor drops by 0.15 m, then by 0.5 m, and then it jumps.
    static void WalkDownSteps(CharacterController body, GroundCheckBase check, bool hasOwnCheck)
    {
        body.center = Vector3.zero;
        var usage = new Usage();
        Assemble(body, check, usage);
        int frame = 0;
        if (hasOwnCheck) check.OwnCheck = () => frame < 20;
        for (; frame < 100; frame++)
        {
            CharacterController.Floor = frame < 10 ? 0f : frame < 40 ? -0.15f : -0.65f;
            usage.jumpPressed = frame == 90;
            Call(usage, "Update");
            Console.Write(check.IsGrounded ? 1 : 0);
        }
    }

    // Prints how far one Settle takes it along x, on a face that leans that way by 50 degrees.
    static void Slide(CharacterController body, GroundCheck check)
    {
        Assemble(body, check);
        var normal = new Vector3(Mathf.Sin(50f * Mathf.Deg2Rad), Mathf.Cos(50f * Mathf.Deg2Rad), 0f);
        Physics.Ask = (kind, origin, half, direction, length) => new RaycastHit { distance = 0.08f, normal = normal };
        check.Settle(CollisionFlags.Below);
        Console.Write(Math.Round(1000f * body.transform.position.x));
    }

    static void Main(string[] args)
    {
        var player = new Player(args[0]);
        if (args.Length == 1)
        {
            Serve(player);
            return;
        }
        System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        Physics.Ask = AskFloor;
        Application.persistentDataPath = args[1];
        UnityEngine.Object.Scene = Level().Append(player.body).ToArray();
        Time.deltaTime = 1f / 60f;
        if (args.Length > 2 && args[2] == "slide") Slide((CharacterController)player.body, (GroundCheck)player.check);
        else if (args.Length > 2) WalkDownSteps((CharacterController)player.body, player.check, args[2] == "own");
        else if (player.body is CharacterController controller) RecordController(controller, player.check);
        else RecordRigid(player);
    }
}
