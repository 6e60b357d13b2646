// With no argument, it takes ticks on its input and sends its queries and verdicts to its output.
// With a folder, it runs the usage example on a floor and records that there.
using System;
using System.IO;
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

    static void Send(float kind, Vector3 origin, Vector3 direction, Vector3 numbers)
    {
        Output.Write(kind);
        Write(origin);
        Write(direction);
        Write(numbers);
        Output.Flush();
    }

    static RaycastHit? AskEngine(byte kind, Vector3 origin, float radius, Vector3 direction, float length, int layers)
    {
        long before = AllocatedByCheck();
        Send(kind, origin, direction, new Vector3(radius, length, 0f));
        var hit = new RaycastHit { distance = Input.ReadSingle(), point = ReadVector(), normal = ReadVector() };
        allocatedByStreams += AllocatedByCheck() - before;
        return hit.distance < 0f ? (RaycastHit?)null : hit;
    }

    static RaycastHit? AskFloor(byte kind, Vector3 origin, float radius, Vector3 direction, float length, int layers) =>
        origin.y - radius > length ? (RaycastHit?)null : new RaycastHit { distance = origin.y - radius, point = new Vector3(origin.x, 0f, origin.z), normal = Vector3.up };

    static void Call(Component component, string method) =>
        component.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(component, null);

    static void Assemble(params Component[] components)
    {
        var player = new GameObject { components = components };
        foreach (var each in components) each.gameObject = player;
        foreach (var each in components) Call(each, "Awake");
    }

    static void Serve(CharacterController body, GroundCheck check)
    {
        Physics.Ask = AskEngine;
        body.radius = check.settings.radius;
        body.skinWidth = check.settings.skin;
        body.slopeLimit = check.settings.slopeLimit;
        body.center = Vector3.up;
        Assemble(body, check);
        // The first message makes the streams' buffers.
        Send(0f, Vector3.zero, Vector3.zero, Vector3.zero);
        for (float deltaTime; (deltaTime = Input.ReadSingle()) >= 0f;)
        {
            body.transform.position = ReadVector();
            var flags = Input.ReadSingle() > 0f ? CollisionFlags.Below : CollisionFlags.None;
            body.isGrounded = Input.ReadSingle() > 0f;
            if (Input.ReadSingle() > 0f) check.NoteJump();
            if (Input.ReadSingle() > 0f) check.NoteTeleport();
            long before = AllocatedByCheck();
            check.AfterMove(flags, deltaTime);
            long allocated = AllocatedByCheck() - before;
            Send(0f, Vector3.zero, Vector3.zero, new Vector3(check.IsGrounded ? 1f : 0f, check.IsFirm ? 1f : 0f, allocated));
        }
    }

    static void Record(CharacterController body, GroundCheck check, string folder)
    {
        System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        Physics.Ask = AskFloor;
        Application.persistentDataPath = folder;
        var mesh = new Mesh { vertices = new[] { new Vector3(2f, 0f, -9f), new Vector3(2f, 0f, 9f), new Vector3(5f, 0f, 0f) }, triangles = new[] { 0, 1, 2 } };
        var terrain = new TerrainCollider { terrainData = new TerrainData { heightmapResolution = 3, heightmapScale = new Vector3(2.5f, 1f, 2.5f) } };
        terrain.transform.position = new Vector3(4.5f, 0f, -2.5f);
        var box = new BoxCollider { center = Vector3.down * 0.5f, size = new Vector3(4.5f, 1f, 4.5f) };
        UnityEngine.Object.Scene = new Collider[] { body, box, new MeshCollider { sharedMesh = mesh }, terrain };
        var recorder = new GroundRecorder();
        var usage = new Usage { walk = new Vector3(2f, 0f, 0f) };
        Assemble(body, check, recorder, usage);
        Call(recorder, "Start");
        Time.deltaTime = 1f / 60f;
        for (int frame = 0; frame < 240; frame++)
        {
            Time.timeAsDouble += Time.deltaTime;
            usage.jumpPressed = frame == 60 || frame == 61 || frame == 150;
            bool jumped = usage.jumpPressed && check.IsGrounded;
            Call(usage, "Update");
            for (int call = 0; call < (frame == 9 ? 2 : 1); call++)
                recorder.Record(usage.walk * Time.deltaTime, body.isGrounded ? CollisionFlags.Below : CollisionFlags.None, jumped, check.IsGrounded);
        }
        Call(recorder, "OnDestroy");
    }

    static void Main(string[] args)
    {
        var body = new CharacterController();
        Physics.Character = body;
        if (args.Length == 0) Serve(body, new GroundCheck());
        else Record(body, new GroundCheck(), args[0]);
    }
}
